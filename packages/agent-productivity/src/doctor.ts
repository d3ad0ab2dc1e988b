import type { Finding, Scope } from '@baton/kit';
import { BatonError } from '@baton/state-contracts';
import { noSender } from './sources/post.js';
import type { ServerAddress } from './sources/server-address.js';
import type { Services } from './sources/services.js';

/** Logs in to each configured server, and changes nothing. */
export function checkUp(scope: Scope, services: Services): Promise<Finding[]> {
  const check = async (
    server: ServerAddress | undefined,
    local: string,
    probe: (server: ServerAddress) => Promise<unknown>,
  ): Promise<Finding> => {
    if (!server) return { status: 'ok', message: local };
    try {
      await probe(server);
    } catch (error) {
      if (!BatonError.is(error)) throw error;
      return { status: 'error', message: error.message, hint: error.hint };
    }
    return server.url.protocol === 'http:' && server.password && !server.isLoopback
      ? {
          status: 'warning',
          message: `The ${server.label} gets your password unencrypted.`,
          hint: `Use https in ${server.setting}.`,
        }
      : { status: 'ok', message: `The ${server.label} answers.` };
  };
  const now = scope.now().getTime();
  return Promise.all([
    check(services.imap, 'Mail is read from the local mailbox (BATON_IMAP_URL is unset).', async () =>
      (await services.mailbox()).search({ unread: true }, 0),
    ),
    check(
      services.smtp,
      'Mail goes to the local outbox and is not sent (BATON_SMTP_URL is unset).',
      async (server) => {
        if (!services.from) throw noSender();
        await (await import('./sources/smtp.js')).checkSmtp(server);
      },
    ),
    check(services.caldav, 'The calendar is local (BATON_CALDAV_URL is unset).', async () =>
      (await services.calendar()).list([now, now]),
    ),
  ]);
}
