import type { Scope } from '@baton/kit';
import type { Frozen } from '@baton/state-contracts';
import { type Mail, mailbox } from '@baton/state-contracts/productivity';
import { folded, wordsOf } from '../requests/words.js';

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

export function localMailbox(scope: Scope): Mailbox {
  const records = scope.records(mailbox);
  return {
    async search(query, limit, skip = 0) {
      const fitting: { key: string; at: number; isNamed: boolean }[] = [];
      const names = wordsOf(query.from?.join(' ') ?? '');
      let isKnown = false;
      for await (const { key, value } of records.scan()) {
        const sender = names.length > 0 ? wordsOf(`${value.from.name} ${value.from.address}`) : [];
        const isNamed = names.every((name) => sender.includes(name));
        isKnown ||= isNamed;
        if (matches(value, query)) fitting.push({ key, at: Date.parse(value.date ?? '') || 0, isNamed });
      }
      // "Sam" is part of "Samsung", which counts only when nobody is called Sam.
      const found = isKnown ? fitting.filter(({ isNamed }) => isNamed) : fitting;
      const page = found.sort((a, b) => b.at - a.at).slice(skip, skip + limit);
      const mails = await records.getMany(page.map(({ key }) => key));
      return { total: found.length, mails: mails.filter((mail) => mail !== undefined) };
    },
    get: (id) => records.get(id),
    async markRead(ids) {
      await records.update(ids, (mail) => (mail?.unread ? { ...mail, unread: false } : mail));
    },
  };
}
