import { addressesIn } from './addresses.js';
import { senseOf } from './vocabulary.js';
import { topicOf, wordsOf } from './words.js';

/** What the newest remembered fact about someone, such as "my sister", calls them: an address, or else a name. */
export function rememberedAs(name: string, facts: readonly string[]): string | undefined {
  const asked = wordsOf(topicOf(name, '') ?? '').map(senseOf);
  if (asked.length === 0) return undefined;
  const isAbout = (words: string): boolean => {
    const own = wordsOf(words).map(senseOf);
    return asked.every((word) => own.includes(word));
  };
  const newest = facts.toReversed();
  const address = newest.flatMap((fact) => {
    const [only, other] = addressesIn(fact);
    return only && !other && isAbout(fact.replace(only, '')) ? only : [];
  });
  const named = newest.flatMap((fact) => {
    const [, left = '', right = ''] =
      /^(.{1,60}?) is (?:called |named )?(\S+(?: \S+)?)$/i.exec(fact.replace(/\.$/, '')) ?? [];
    const [role, person] = /^my /i.test(right) ? [right, left] : [left, right];
    return /^my \S+(?: name)?$/i.test(role) && isAbout(role) ? person : [];
  });
  return address[0] ?? named[0];
}
