import { type Action, ask, defineAction } from '@baton/kit';
import { defineState } from '@baton/state-contracts';
import { userFacts } from '@baton/state-contracts/supervisor';
import { z } from 'zod';
import { readLetter, subjectFor } from '../requests/letters.js';
import { hasMailVerb } from '../requests/mail-cues.js';
import { isQuestion, tidied, unquoted } from '../requests/words.js';
import { postMail } from '../sources/post.js';
import type { ServicesOf } from '../sources/services.js';
import {
  approveAndPost,
  LETTER_REQUESTS,
  presentLetter,
  recipientsOf,
  sentLetter,
  wording,
} from './letter.js';
import { claimLetter } from './mail-claims.js';
import { SEND_MAIL } from './mail-examples.js';
import { ownContent, personShown } from './own-content.js';
import { notFollowed, unclear } from './unclear.js';

export const sendMailAction = (servicesOf: ServicesOf): Action =>
  defineAction({
    name: 'send-mail',
    description: 'Write a new email, and send it or save it as a draft.',
    examples: SEND_MAIL,
    input: z.object({
      to: z.string().optional().describe('Addresses or names of contacts, with commas between them'),
      subject: z.string().optional(),
      body: z.string().optional(),
      draft: z.boolean().optional().describe('Save it and send nothing'),
      unclear,
    }),
    output: sentLetter,
    state: defineState('productivity', { facts: userFacts }),
    receives: 'body',
    requests: LETTER_REQUESTS,
    effects: [postMail],
    claim: claimLetter,
    async read(text, scope) {
      const said = tidied(text);
      if (isQuestion(said) || !hasMailVerb(said)) return { unclear: true };
      const letter = readLetter(text);
      const to = /^(?:him|her)$/i.test(letter.to ?? '') ? personShown(scope) : letter.to;
      return { ...letter, to, ...(letter.body ? undefined : await ownContent(text, scope)) };
    },
    async run(step) {
      if (step.input.unclear) notFollowed('write a mail', 'Email Sam saying hello');
      const services = servicesOf(step);
      const { subject, draft } = step.input;
      const to = await recipientsOf(step.input.to, step, services, step.state.facts);
      const body = step.input.body || unquoted(await ask(wording, { question: 'What should it say?' }));
      return approveAndPost(
        { to, subject: subject || subjectFor(body), body, draft, references: [] },
        step,
        services,
      );
    },
    present: presentLetter,
  });
