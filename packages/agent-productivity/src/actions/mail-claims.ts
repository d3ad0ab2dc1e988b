import type { Reading } from '@baton/kit';
import { mailbox } from '@baton/state-contracts/productivity';
import {
  ADDRESSES,
  ANSWERS,
  DELIVERY,
  MORE,
  NARROWS,
  NEWS_FROM,
  OPENS,
  READS_LATEST,
  REPLIES,
  SEARCHES,
  WHAT_THEY_SAID,
  WORD_ON,
  WRITES,
} from '../requests/mail-cues.js';
import { isOnlyPeriod } from '../requests/time-words.js';
import { bestMatches, tidied } from '../requests/words.js';
import { isContact } from '../sources/address-book.js';
import { follows } from './follows.js';

const SHOWS_MAIL = ['inbox', 'read-mail', 'briefing'];

const opening = (text: string): string => tidied(text.slice(0, 200));
const namedBy = (pattern: RegExp, said: string): string | undefined =>
  pattern.exec(said)?.slice(1).find(Boolean);

async function isSender(name: string | undefined, scope: Reading): Promise<boolean> {
  return name !== undefined && isContact(name.replace(/^(?:my|the) /i, ''), scope);
}

async function isSubject(topic: string | undefined, scope: Reading): Promise<boolean> {
  if (!topic) return false;
  for await (const { value } of scope.records(mailbox).scan())
    if (bestMatches([value.subject], topic, String, true).length > 0) return true;
  return false;
}

export async function claimInbox(text: string, scope: Reading): Promise<number> {
  const said = opening(text);
  if (follows(scope, 'inbox', 'read-mail') && NARROWS.test(said)) return 0.92;
  if (follows(scope, 'inbox') && (MORE.test(said) || isOnlyPeriod(text))) return 0.92;
  if (/\b(?:drafts?|unsent|outbox|i (?:have )?sent|sample|contacts?)\b/i.test(said)) return 0;
  if (SEARCHES.test(said)) return 0.94;
  if (await isSender(namedBy(NEWS_FROM, said), scope)) return 0.92;
  return (await isSubject(namedBy(WORD_ON, said), scope)) ? 0.9 : 0;
}

export async function claimRead(text: string, scope: Reading): Promise<number> {
  const said = opening(text);
  if (follows(scope, ...SHOWS_MAIL, 'reply') && OPENS.test(said)) return 0.92;
  if (READS_LATEST.test(said)) return 0.95;
  const sender = namedBy(WHAT_THEY_SAID, said);
  if (sender && /\b(?:e?mail|message)\b/i.test(said)) return 0.95;
  // "What does the school letter say" is for the documents, though a sender's name may hold those words.
  if (await isSender(sender, scope)) return /^(?:my|the) /i.test(sender ?? '') ? 0.85 : 0.91;
  return (await isSubject(namedBy(DELIVERY, said), scope)) ? 0.9 : 0;
}

/** What is dictated can be about anything, and must not draw the request to another agent. */
export async function claimLetter(text: string, scope: Reading): Promise<number> {
  const said = opening(text);
  if (REPLIES.test(said) || /^send (?:\S+ ){1,2}(?:draft|unsent)\b/i.test(said)) return 0;
  if (WRITES.test(said)) return 0.96;
  const name = namedBy(ADDRESSES, said);
  if (!name || /^send (?:my|\S+ (?:list|it))\b/i.test(said)) return 0;
  if (/^(?:him|her)$/i.test(name)) return follows(scope, 'contacts', 'add-contact') ? 0.96 : 0;
  if (name.includes('@') || (await isSender(name, scope))) return 0.96;
  return /^(?:let (?:my )?\S+ know|e?mail (?!from|about|address))/i.test(said) ? 0.9 : 0;
}

export function claimReply(text: string, scope: Reading): number {
  const said = opening(text);
  if (
    follows(scope, ...SHOWS_MAIL) &&
    (REPLIES.test(said) || (ANSWERS.test(said) && !ADDRESSES.test(said.replace(/\b(?:him|her)\b/i, 'them'))))
  )
    return 0.97;
  return REPLIES.test(said) && !/^(?:forward|fwd)\b(?!.* to )/i.test(said) ? 0.96 : 0;
}
