import { type Action, defineAction } from '@baton/kit';
import { defineState } from '@baton/state-contracts';
import { userFacts } from '@baton/state-contracts/supervisor';
import { z } from 'zod';
import { tidied, topicOf } from '../requests/words.js';
import { allContacts, isContact, peopleCalled } from '../sources/address-book.js';
import type { ServicesOf } from '../sources/services.js';
import { note, say } from '../wording.js';
import { CONTACTS } from './mail-examples.js';
import { notFollowed, unclear } from './unclear.js';

const MAX_LISTED = 50;
const CONTACT_WORDS = `contact address book email mail phone number mobile cell telephone detail info information card name named called new
  add save create store put make update change set remember delete remove forget erase person people many saved listed search entry under his her their read open pull reach file into everyone`;
const DETAIL =
  '(?:e?mail(?: address)?|(?:(?:phone|mobile|cell) )?number|phone|mobile|(?:contact )?(?:details|info)|address)';
const WHOSE = [
  new RegExp(
    `^(?:and |what(?:'?s| is| are| was) |(?:give|tell|show|get|find)(?: me)? |look up |i need |(?:do i have|have i got|got) )?((?:\\S+ ){0,2}?\\S+?)'?s ${DETAIL}(?: again)?$`,
    'i',
  ),
  new RegExp(`\\b${DETAIL}(?: do i have| have i got)? (?:for|of) ((?:\\S+ ){0,2}\\S+)$`, 'i'),
  /^how (?:do|can) i (?:reach|contact|get hold of|get in touch with) (.{1,40})$/i,
];
const ABOUT_CONTACTS =
  /\b(?:contacts?|address(?:es)?|e?mail|number|phone|mobile|reach|details|info|hold of|in touch)\b/i;

const whoseIn = (text: string): string | undefined =>
  WHOSE.map((shape) => shape.exec(tidied(text.slice(0, 200)))?.[1])
    .find(Boolean)
    ?.replace(/^(?:my|the) /i, '');
export const person = z.object({
  name: z.string(),
  address: z.string().optional(),
  phone: z.string().optional(),
});
export const nameIn = (text: string): string | undefined => topicOf(tidied(text), CONTACT_WORDS);

export const contactsAction = (servicesOf: ServicesOf): Action =>
  defineAction({
    name: 'contacts',
    description: "Look up a contact's email address or phone number, or list contacts.",
    examples: CONTACTS,
    input: z.object({ name: z.string().optional(), unclear }),
    state: defineState('productivity', { facts: userFacts }),
    output: z.object({ name: z.string().optional(), total: z.int(), contacts: z.array(person) }),
    async claim(text, scope) {
      const name = whoseIn(text);
      if (
        !name ||
        /^(?:read|open|show|reply|forward|delete|mark|add|save|update|change|send|write|draft|create|any)\b.*\be?mail\b(?! address)/i.test(
          tidied(text),
        )
      )
        return 0;
      if (await isContact(name, scope)) return 0.92;
      // A company's number or address is more likely in a document, or on the web.
      return /^what(?:'?s| is) (?!the\b).*'s (?:e?mail|(?:phone|mobile|cell) number)/i.test(tidied(text))
        ? 0.9
        : 0;
    },
    async read(text, scope) {
      const name = whoseIn(text);
      if (name && (await isContact(name, scope))) return { name };
      return { name: nameIn(text), unclear: !ABOUT_CONTACTS.test(text) || undefined };
    },
    async run(step) {
      if (step.input.unclear) notFollowed('look someone up', "What is Dana's email address?");
      const { name } = step.input;
      const found = await (name
        ? peopleCalled(name, step, servicesOf(step), step.state.facts)
        : allContacts(step, servicesOf(step)));
      return {
        name,
        total: found.length,
        contacts: found.slice(0, MAX_LISTED).map(({ name, address, phone }) => ({ name, address, phone })),
      };
    },
    present({ name, total, contacts: found }) {
      if (total === 0)
        return [
          say(
            `${name ? `No contact matches "${name}"` : 'You have no contacts yet'}. Add one with "Add NAME to my contacts as ADDRESS".`,
          ),
        ];
      const [only] = found;
      if (name && only && total === 1)
        return [
          say(
            `${only.name || name}: ${only.address ?? 'no email address saved'}, ${only.phone ?? 'no phone number saved'}`,
          ),
        ];
      const rows = found.map((contact) => [contact.name, contact.address ?? '', contact.phone ?? '']);
      return [
        { type: 'table', columns: [{ label: 'Name' }, { label: 'Email' }, { label: 'Phone' }], rows },
        ...(total > rows.length ? [note(`These are ${rows.length} of ${total}. Ask for one by name.`)] : []),
      ];
    },
  });
