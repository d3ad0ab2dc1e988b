import { ask, type Block, choose, confirm, decline, defineRequest, type Scope } from '@baton/kit';
import { BatonError, type Frozen } from '@baton/state-contracts';
import { z } from 'zod';
import { addressesIn, isAddressList, spelledOut } from '../requests/addresses.js';
import { changedLetter, reworded } from '../requests/letter-changes.js';
import { subjectFor } from '../requests/letters.js';
import { allContacts, named, peopleCalled } from '../sources/address-book.js';
import { canSend, type Letter, post, posted } from '../sources/post.js';
import type { Services } from '../sources/services.js';
import { oneLine, say, warn } from '../wording.js';

const MAX_BODY = 1_000_000;
const ATTEMPTS = 2;

const fields = z.object({
  to: z.string().refine(isAddressList, 'give mail addresses on one line, with commas between them'),
  subject: z.string().max(2000),
  body: z.string().max(MAX_BODY),
});

const approval = defineRequest({
  name: 'send-mail',
  kind: 'confirmation',
  schema: fields,
  async revise(text, args, scope) {
    const body = reworded(text, args.body);
    const { more, ...change }: ReturnType<typeof changedLetter> = body
      ? { body }
      : (changedLetter(text) ?? {});
    if (more) return { ...args, body: `${args.body}\n\n${more}` };
    const [only, other] =
      change.to && !change.to.includes('@') ? named(await allContacts(scope), change.to) : [];
    if (only?.address && !other) change.to = only.address;
    // A subject that was taken from the body follows it.
    const subject =
      change.body && args.subject === subjectFor(args.body) ? subjectFor(change.body) : args.subject;
    return Object.keys(change).length > 0
      ? fields.safeParse({ ...args, subject, ...change }).data
      : undefined;
  },
});
const recipient = defineRequest({ name: 'recipient', kind: 'clarification' });
const whichContact = defineRequest({ name: 'which-contact', kind: 'choice' });
export const wording = defineRequest({ name: 'mail-text', kind: 'clarification' });

export const LETTER_REQUESTS = [recipient, whichContact, wording, approval];
export const sentLetter = posted.extend({
  to: z.string(),
  subject: z.string(),
  body: z.string(),
  sent: z.boolean(),
});
type SentLetter = Frozen<z.output<typeof sentLetter>>;

/** The addresses of the people that a text names. It asks about a name that fits several contacts, or none. */
export async function recipientsOf(
  given: string | undefined,
  scope: Scope,
  services: Services,
  facts: readonly string[],
): Promise<string> {
  const text = spelledOut(given || (await ask(recipient, { question: 'Who should it go to?' })));
  const names = text.split(/[,;]|\s(?:and|&)\s/i).map(oneLine);
  const addresses: string[] = [];
  for (const name of new Set(names.filter(Boolean))) {
    let found = await addressesOf(name, `0/${name}`, scope, services, facts);
    for (let attempt = 0; found.length === 0; attempt++) {
      if (attempt === ATTEMPTS) decline(`I have no address for ${name}, so I wrote nothing.`);
      const question = `${attempt > 0 ? 'That is not an email address. ' : ''}What is the email address of ${name}?`;
      const answer = spelledOut(await ask(recipient, { key: `${attempt}/${name}`, question }));
      found = await addressesOf(answer, `${attempt + 1}/${answer}`, scope, services, facts);
    }
    addresses.push(...found);
  }
  return [...new Set(addresses)].join(', ') || decline('I could not tell who the mail is for.');
}

async function addressesOf(
  name: string,
  key: string,
  scope: Scope,
  services: Services,
  facts: readonly string[],
): Promise<string[]> {
  if (addressesIn(name).length > 0) return addressesIn(name);
  const options = (await peopleCalled(name, scope, services, facts))
    .flatMap(({ name: label, address }) =>
      address ? { value: address, label: label ? `${label} <${address}>` : address } : [],
    )
    .slice(0, 10);
  if (options.length > 1) return [await choose(whichContact, { key, question: `Which ${name}?`, options })];
  return options.map(({ value }) => value);
}

/** Shows a letter, and once it is approved sends it or keeps it as a draft. */
export async function approveAndPost(letter: Letter, scope: Scope, services: Services): Promise<SentLetter> {
  if (letter.body.length > MAX_BODY) {
    throw new BatonError('too_large', `A mail holds at most ${MAX_BODY} characters.`, {
      hint: 'Shorten it.',
    });
  }
  const args =
    (await confirm(approval, {
      args: { to: letter.to, subject: oneLine(letter.subject), body: letter.body },
      question({ to, subject, body }) {
        const local =
          letter.draft || canSend(services, to)
            ? ''
            : ` ${services.smtp ? 'It is to a sample address' : 'No mail server is set up'}, so it will only go to the local outbox.`;
        return `${letter.draft ? 'Save this draft' : 'Send this mail'}?${local}\nTo: ${to}\nSubject: ${oneLine(subject)}\n\n${body}`;
      },
    })) ?? decline('All right, nothing was sent.');
  const approved = { ...args, subject: oneLine(args.subject) };
  const result = await post({ ...letter, ...approved }, services, scope);
  return { ...result, ...approved, sent: result.state === 'sent' };
}

export function presentLetter({ state, to, subject, refused }: SentLetter): Block[] {
  const lines = {
    sent: `Sent "${subject}" to ${addressesIn(to)
      .filter((address) => !refused.includes(address))
      .join(', ')}.`,
    draft: `Saved the draft "${subject}" to ${to}. Nothing was sent. Say "Send my draft" when it is ready.`,
    outbox: `Nothing was sent: "${subject}" to ${to} is in the local outbox. To send real mail, set BATON_SMTP_URL and BATON_MAIL_FROM.`,
  };
  return [
    say(lines[state]),
    ...(refused.length > 0 ? [warn(`The server refused ${refused.join(', ')}.`)] : []),
  ];
}
