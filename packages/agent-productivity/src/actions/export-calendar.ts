import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Action, decline, defineAction } from '@baton/kit';
import { z } from 'zod';
import { today } from '../clock.js';
import type { ServicesOf } from '../sources/services.js';
import { counted, say } from '../wording.js';

export const exportCalendarAction = (servicesOf: ServicesOf): Action =>
  defineAction({
    name: 'export-calendar',
    description: 'Write the calendar to an .ics file.',
    examples: [
      'Export my calendar',
      'save my calendar as an ics file',
      'download all my events in iCal format',
      'back up the calendar to a file',
      'export my appointments to ics',
    ],
    input: z.object({}),
    output: z.object({ path: z.string(), count: z.int() }),
    async run(step) {
      const objects = await (await servicesOf(step).calendar()).list();
      if (objects.length === 0) decline('Your calendar is empty, so there is nothing to export.');
      const { joined } = await import('../calendar/edits.js');
      const path = join(step.exportDir, `calendar-${today(step)}.ics`);
      await mkdir(step.exportDir, { recursive: true });
      await writeFile(path, joined(objects.map(({ ics }) => ics)));
      return { path, count: objects.length };
    },
    present: ({ path, count }) => [say(`Wrote ${counted(count, 'event')} to ${path}`)],
  });
