import {
  type Action,
  ask,
  choose,
  confirm,
  decline,
  defineAction,
  defineEffect,
  defineRequest,
  effect,
} from '@baton/kit';
import { contacts } from '@baton/state-contracts/productivity';
import { z } from 'zod';
import { addressesIn, spelledOut } from '../requests/addresses.js';
import { folded, tidied } from '../requests/words.js';
import { allContacts, named } from '../sources/address-book.js';
import type { ServicesOf } from '../sources/services.js';
import { oneLine, say } from '../wording.js';
import { nameIn, person } from './contacts.js';
import { ADD_CONTACT } from './mail-examples.js';

const PHONE = /\+?\(?\d[\d ().-]{5,20}\d/;
const contactName = defineRequest({ name: 'contact-name', kind: 'clarification' });
const contactDetails = defineRequest({ name: 'contact-details', kind: 'clarification' });
const whichContact = defineRequest({ name: 'which-contact', kind: 'choice' });
const approval = defineRequest({ name: 'remove-contact', kind: 'confirmation', schema: z.object({}) });
const write = defineEffect({ name: 'write-contact', schema: z.null() });

function detailsIn(text: string): { address?: string; phone?: string; rest: string } {
  const [address] = addressesIn(spelledOut(text));
  const rest = spelledOut(text).replace(address ?? '', '');
  const [phone] = PHONE.exec(rest) ?? [];
  return { address, phone, rest: rest.replace(phone ?? '', '') };
}

export const addContactAction = (servicesOf: ServicesOf): Action =>
  defineAction({
    name: 'add-contact',
    description: "Save a contact's email address or phone number.",
    examples: ADD_CONTACT,
    input: person.partial(),
    output: person,
    requests: [contactName, contactDetails],
    effects: [write],
    claim: (text) =>
      /^(?!remember\b)(?:(?:save|add|store|new contact)\b|\S+(?: \S+)?'s (?:new )?(?:e?mail|number|phone|mobile|cell))/i.test(
        tidied(text),
      ) &&
      /\b(?:contacts?|number|e?mail|phone|mobile|cell|as)\b/i.test(text) &&
      (addressesIn(text.slice(0, 200)).length > 0 || /(?<![\d-])(?!\d{4}-\d\d-)\d[\d -]{6,14}\d/.test(text))
        ? 0.95
        : 0,
    read(text) {
      const { rest, ...details } = detailsIn(text);
      return { name: nameIn(rest), ...details };
    },
    async run(step) {
      const name = oneLine(
        step.input.name || (await ask(contactName, { question: "What is the contact's name?" })),
      );
      const given = `${step.input.address ?? ''} ${step.input.phone ?? ''}`.trim();
      const { address, phone } = detailsIn(
        given ||
          (await ask(contactDetails, { question: `What is the email address or phone number of ${name}?` })),
      );
      if (!address && !phone) decline('That is not an email address or a phone number, so I saved nothing.');
      await effect(write, {
        description: `save the contact ${name}`,
        async run() {
          const fitting = named(await allContacts(step, servicesOf(step)), name).filter(
            ({ source }) => source !== 'sample',
          );
          const same = fitting.filter((known) => folded(known.name) === folded(name));
          // A second address is a second contact, unless the person says that it has changed.
          const [only, other] = same.length > 0 || address ? same : fitting;
          const known =
            !other &&
            (!address || !only?.address || /\b(?:update|change|new (?:e?mail|address))\b/i.test(step.text))
              ? only
              : undefined;
          const key = address?.toLowerCase() ?? known?.key ?? folded(name);
          await step.records(contacts).update([key, known?.key ?? key], (current, at) =>
            at === key
              ? {
                  name: known?.name || name,
                  address: address ?? known?.address,
                  phone: phone ?? known?.phone ?? current?.phone,
                  source: 'added',
                }
              : undefined,
          );
          return null;
        },
        check: async () => 'absent',
      });
      return { name, address, phone };
    },
    present: ({ name, address, phone }) => [
      say(`Saved ${name}: ${[address, phone].filter(Boolean).join(', ')}.`),
    ],
  });

export const removeContactAction = (servicesOf: ServicesOf): Action =>
  defineAction({
    name: 'remove-contact',
    description: 'Remove a contact.',
    examples: [
      'Remove Dana from my contacts',
      'delete the contact Luis Ortega',
      'take Ben out of my address book',
      'erase the contact card for my old landlord',
    ],
    input: z.object({ name: z.string().optional() }),
    output: z.object({ name: z.string() }),
    requests: [contactName, whichContact, approval],
    effects: [write],
    read: (text) => ({ name: nameIn(text.replace(/\btake\b/i, '')) }),
    async run(step) {
      const name = step.input.name || (await ask(contactName, { question: 'Which contact?' }));
      const options = named(await allContacts(step, servicesOf(step)), name)
        .slice(0, 10)
        .map((known) => ({
          value: known.key,
          label: `${known.name} ${known.address ?? known.phone}`.trim(),
        }));
      const key =
        options.length > 1
          ? await choose(whichContact, { question: `Which ${name}?`, options })
          : options[0]?.value;
      const { value, label } =
        options.find((option) => option.value === key) ?? decline(`No contact matches "${name}".`);
      if (!(await confirm(approval, { key: value, question: `Remove the contact ${label}?`, args: {} })))
        decline('All right, I kept it.');
      await effect(write, {
        description: `remove the contact ${label}`,
        run: () =>
          step
            .records(contacts)
            .update(value, () => undefined)
            .then(() => null),
        check: async () => 'absent',
      });
      return { name: label };
    },
    present: ({ name }) => [say(`Removed ${name}.`)],
  });
