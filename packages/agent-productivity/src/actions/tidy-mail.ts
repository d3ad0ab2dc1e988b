import { decline, defineAction } from '@baton/kit';
import { z } from 'zod';

/** Takes requests to delete or file mail, which would otherwise be heard as being about a list or an event. */
export const tidyMailAction = defineAction({
  name: 'tidy-mail',
  description: 'Explain that received mail cannot be deleted, archived or moved from here.',
  examples: [
    'Delete all my emails',
    'remove the email from Dana',
    'archive that message',
    'empty my inbox',
    'move this mail to the spam folder',
    'clear out old emails',
    'trash the last email',
  ],
  claim: (text) =>
    /^(?:delete|archive|trash|bin|remove)\b(?!.*\b(?:draft|unsent|sample|list|contact|address|reminder)).{1,60}\b(?:e?mails?|inbox)\b/i.test(
      text,
    )
      ? 0.92
      : 0,
  input: z.object({}),
  output: z.object({}),
  run: () =>
    decline('I do not delete or move received mail. I can search it, read it, reply, and mark it as read.'),
});
