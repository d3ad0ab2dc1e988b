import type { Reading } from '@baton/kit';
import { occurrence } from '@baton/state-contracts/productivity';
import { z } from 'zod';
import { addressesIn } from '../requests/addresses.js';
import { takeListName } from '../requests/list-requests.js';
import { allLists, listNamed, openItems } from '../sources/list-store.js';
import { capitalised, spanName } from '../wording.js';
import { follows } from './follows.js';

const agenda = z.object({ heading: z.string(), events: z.array(occurrence).min(1) });

/** The text for "email my shopping list to Sam", and for "email it to Sam" after a list or an agenda. */
export async function ownContent(
  text: string,
  scope: Reading,
): Promise<{ subject: string; body: string } | undefined> {
  const pointsBack = /\b(?:send|mail|email) (?:it|them|that|this|these|the list)\b/i.test(text);
  const shown =
    pointsBack && follows(scope, 'agenda') ? agenda.safeParse(scope.previous?.data).data : undefined;
  if (shown) {
    const lines = shown.events.map((event) => `${spanName(event, scope.timeZone)}: ${event.title}`);
    return { subject: shown.heading.replace(/^Your/, 'My').replace(/:$/, ''), body: lines.join('\n') };
  }
  const [item] =
    pointsBack && follows(scope, 'lists', 'add-item')
      ? ((scope.previous?.data.items ?? [scope.previous?.data]) as { list: string }[])
      : [];
  const name = item?.list ?? (/\blist(?: to\b|$)/i.test(text) ? takeListName(text).list : undefined);
  const list = name === undefined ? undefined : listNamed(await allLists(scope), name);
  return (
    list && {
      subject: capitalised(`${list.name} list`),
      body: openItems([list])
        .map((open) => `- ${open.text}`)
        .join('\n'),
    }
  );
}

const person = z.union([
  z
    .object({ contacts: z.tuple([z.object({ address: z.string() })]) })
    .transform(({ contacts }) => contacts[0].address),
  z.object({ address: z.string() }).transform(({ address }) => address),
  z.object({ from: z.string().includes('@') }).transform(({ from }) => addressesIn(from)[0]),
]);

/** The address of the one contact or sender that the last answer showed. */
export const personShown = ({ previous }: Reading): string | undefined =>
  person.safeParse(previous?.data).data;
