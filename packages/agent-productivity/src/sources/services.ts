import type { Scope } from '@baton/kit';
import { type Calendar, localCalendar } from './calendar.js';
import { localMailbox, type Mailbox } from './mailbox.js';
import { type ServerAddress, serverAddress } from './server-address.js';

/** One person's mail and calendar servers, as URLs with their logins. What is left out is kept locally. */
export interface Servers {
  readonly imapUrl?: string | undefined;
  readonly smtpUrl?: string | undefined;
  /** The sender of outgoing mail. Default: the SMTP user name, if that is an address. */
  readonly mailFrom?: string | undefined;
  readonly caldavUrl?: string | undefined;
}

/** Where one person's mail and events are. Each client library is loaded when it is first used. */
export interface Services {
  readonly imap: ServerAddress | undefined;
  readonly smtp: ServerAddress | undefined;
  readonly caldav: ServerAddress | undefined;
  readonly from: string | undefined;
  mailbox(): Promise<Mailbox>;
  calendar(): Promise<Calendar>;
}

export type ServicesOf = (scope: Scope) => Services;

export function openServices({ imapUrl, smtpUrl, caldavUrl, mailFrom }: Servers, scope: Scope): Services {
  const imap = imapUrl ? serverAddress('IMAP', imapUrl) : undefined;
  const smtp = smtpUrl ? serverAddress('SMTP', smtpUrl) : undefined;
  const caldav = caldavUrl ? serverAddress('CalDAV', caldavUrl) : undefined;
  return {
    ...{ imap, smtp, caldav },
    from: mailFrom ?? (smtp?.user.includes('@') ? smtp.user : undefined),
    mailbox: async () => (imap ? (await import('./imap.js')).imapMailbox(imap) : localMailbox(scope)),
    calendar: async () =>
      caldav ? (await import('./caldav.js')).caldavCalendar(caldav, scope.signal) : localCalendar(scope),
  };
}
