import type { Scope } from '@baton/kit';
import type { Frozen } from '@baton/state-contracts';
import { type Mail, mailbox } from '@baton/state-contracts/productivity';
import { senseOf } from '../requests/vocabulary.js';
import { folded, isNear, singular, wordsOf } from '../requests/words.js';

export type Received = Frozen<Mail>;

export interface MailQuery {
  readonly unread?: boolean | undefined;
  /** Each must be in the sender's name or address. */
  readonly from?: readonly string[];
  /** Each must be somewhere in the message. */
  readonly words?: readonly string[];
  /** From one instant up to another. */
  readonly window?: readonly [number, number] | undefined;
}

/** A place that keeps received mail. Reading never marks anything as read. */
export interface Mailbox {
  /** The newest first. */
  search(query: MailQuery, limit: number, skip?: number): Promise<{ total: number; mails: Received[] }>;
  get(id: string): Promise<Received | undefined>;
  markRead(ids: readonly string[]): Promise<void>;
}

function matches(mail: Received, { unread, from = [], words = [], window }: MailQuery): boolean {
  const at = Date.parse(mail.date ?? '');
  if ((unread && !mail.unread) || (window && !(at >= window[0] && at < window[1]))) return false;
  const sender = folded(`${mail.from.name} ${mail.from.address}`);
  if (!from.every((word) => sender.includes(folded(word)))) return false;
  if (words.length === 0) return true;
  const recipients = [...mail.to, ...mail.cc].map(({ name, address }) => `${name} ${address}`);
  const whole = folded([sender, mail.subject, mail.text, ...mail.attachments, ...recipients].join('\n'));
  return words.every((word) => whole.includes(folded(word)));
}

const MAX_LOOSELY_READ = 4000;

/** Allows for slips of the keyboard and for other words of one meaning. A sender's role may be in the subject. */
function matchesLoosely(
  mail: Received,
  { from = [], words = [], ...rest }: MailQuery,
  isKnown: boolean,
): boolean {
  const has = (text: string, asked: readonly string[]): boolean => {
    const own = asked.length > 0 ? [...new Set(wordsOf(text))] : [];
    return wordsOf(asked.join(' ')).every((word) =>
      own.some(
        (part) => senseOf(part) === senseOf(word) || (word.length > 4 && isNear(word, singular(part))),
      ),
    );
  };
  const heading = `${mail.from.name} ${mail.from.address} ${mail.subject}`;
  return (
    matches(mail, { ...rest, from: isKnown ? from : [] }) &&
    (isKnown || has(heading, from)) &&
    has(`${heading} ${mail.text.slice(0, MAX_LOOSELY_READ)}`, words)
  );
}

export function localMailbox(scope: Scope): Mailbox {
  const records = scope.records(mailbox);
  async function fitting(
    query: MailQuery,
    fits: (mail: Received) => boolean,
  ): Promise<{ keys: string[]; isKnown: boolean }> {
    const found: { key: string; at: number; isNamed: boolean }[] = [];
    const names = wordsOf(query.from?.join(' ') ?? '');
    let isKnown = false;
    for await (const { key, value } of records.scan()) {
      const sender = names.length > 0 ? wordsOf(`${value.from.name} ${value.from.address}`) : [];
      const isNamed = names.every((name) => sender.includes(name));
      isKnown ||= isNamed;
      if (fits(value)) found.push({ key, at: Date.parse(value.date ?? '') || 0, isNamed });
    }
    // "Sam" is part of "Samsung", which counts only when nobody is called Sam.
    const named = found.filter(({ isNamed }) => isNamed || !isKnown);
    return { keys: named.sort((a, b) => b.at - a.at).map(({ key }) => key), isKnown };
  }
  return {
    async search(query, limit, skip = 0) {
      const exact = await fitting(query, (mail) => matches(mail, query));
      const isSettled = exact.keys.length > 0 || (exact.isKnown && !query.words?.length);
      const { keys } = isSettled
        ? exact
        : await fitting(query, (mail) => matchesLoosely(mail, query, exact.isKnown));
      const mails = await records.getMany(keys.slice(skip, skip + limit));
      return { total: keys.length, mails: mails.filter((mail) => mail !== undefined) };
    },
    get: (id) => records.get(id),
    async markRead(ids) {
      await records.update(ids, (mail) => (mail?.unread ? { ...mail, unread: false } : mail));
    },
  };
}
