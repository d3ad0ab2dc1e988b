import { unquoted, unwrapped } from './words.js';

/** A letter after a change such as "change the subject to …", or undefined if the text is no such change. */
export function changedLetter(
  text: string,
): { to?: string; subject?: string; body?: string; more?: string } | undefined {
  const said = unwrapped(text.replace(/^also,? /i, 'and ')).replace(
    /^(?:(?:no|actually|wait|hmm|just|yes,? but)\b,? )+/i,
    '',
  );
  const changes = [
    [
      'subject',
      /^(?:(?:change|set|make|use) (?:the )?subject(?: line)?(?: to| as)?|(?:the )?subject should be|subject):? (.+)$/is,
    ],
    [
      'body',
      /^(?:(?:change|set|make) the (?:body|text|message)(?: to| say)?|(?:make it|change it to|it should|instead|rather) say|say|tell (?:him|her|them)(?: that)?|change it to(?! \S+@)|body):? (.+?)(?: instead)?$/is,
    ],
    ['to', /^(?:send it to|change the recipient to|make it|to):? (\S+@\S+?)(?: instead)?\.?$/i],
    ['to', /^(?:send it|change the recipient) to (\S+(?: \S+)??)(?: instead)?\.?$/i],
    [
      'more',
      /^(?:and )?(?:add that|add:|(?:also|and) (?:say|mention|tell (?:him|her|them))(?: that)?|mention(?: that)?|append|add(?= ["“]| (?:i|thanks|thank you|see you|love)\b)|ps:?) (.+)$/is,
    ],
  ] as const;
  return changes.flatMap(([field, pattern]) => {
    const value = pattern.exec(said)?.[1];
    return value ? [{ [field]: unquoted(value) }] : [];
  })[0];
}

/** The body after "say Tuesday instead of Monday", if it has the words that are to go. */
export function reworded(text: string, body: string): string | undefined {
  const said = unwrapped(text).replace(/[.!]$/, '');
  const [, put, gone] =
    /^(?:say |make it |put |it'?s )?(.{1,60}?),? (?:instead of|rather than|not) (.{1,60})$/i.exec(said) ?? [];
  const [, old = gone, next = put] =
    /^(?:change|replace|swap) (.{1,60}?) (?:to|with|for) (.{1,60})$/i.exec(said) ?? [];
  if (
    !old ||
    !next ||
    /^(?:it|the (?:subject|body|text|message|recipient))$/i.test(old) ||
    /^(?:do|please do)$/i.test(next)
  )
    return undefined;
  const words = unquoted(old).replace(/[^\p{L}\p{N} ]/gu, '.');
  const changed = body.replace(new RegExp(`(?<![\\p{L}\\p{N}])${words}(?![\\p{L}\\p{N}])`, 'iu'), () =>
    unquoted(next),
  );
  return changed === body ? undefined : changed;
}
