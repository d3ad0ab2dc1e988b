import { words } from '../catalogue/identity.js';
import type { MusicRequest } from './music-request.js';
import { anyOf } from './remainder.js';
import type { Sentence } from './sentence.js';
import { isFacet, isFiller, NOUN } from './vocabulary.js';

const ASKING =
  anyOf(`hey|hi|ok|okay|please|now|just|(?:can|could|would|will) you|(?:can|could|may) (?:i|we)|i (?:want|need|would like|would love)(?: to)?
  |i'?d (?:like|love)(?: to)?|let'?s|let me|go ahead and`);
const VERB =
  anyOf(`play(?: me)?|(?:put|stick|throw|chuck) on|queue(?: up)?|listen(?: to)?|hear|(?:find|get|give|show)(?: me)?|start(?: playing)?
  |(?:search|look|looking) (?:for|up)|(?:pull|bring) up|(?:do you |have you )?(?:have|got)|(?:how|what) about`);
const LEAD_IN = new RegExp(
  `^(?:${ASKING}[, ]+)*(?:${VERB} )?(?:(?:a |the )?link (?:to|for) )?(?:some |any |more |a bit of )*`,
  'i',
);

/** What may follow a name and is no part of it. */
export const TRAILING: RegExp =
  /(?:[, ]+(?:please|for me|now|next|again|thanks|instead|on(?: spotify| youtube| repeat)?)){0,4}[\s.!?]*$/i;

/** The words after "play" may be a title, whatever else they look like: "play Party in the USA". */
export function possibleTitle(sentence: Sentence, request: MusicRequest): string | undefined {
  const lead = LEAD_IN.exec(sentence.text)?.[0] ?? '';
  const body = sentence.text.slice(lead.length).replace(TRAILING, '');
  const front = request.artist ? body.replace(/(?:^| )by (?!.* by ).*$/i, '') : body;
  const named =
    /^(?:the |that |a (?=\w+ (?:called|named)))?(?:song|track) (?:called |named )?(?!by |for |from |that |to |like |number |#?\d+$)(.+)/i.exec(
      front,
    );
  if (named?.[1] && !request.position) return sentence.restore(named[1]);
  const title = sentence.restore(front);
  if (
    NOUN.test(front) ||
    isFacet(title) ||
    request.album ||
    request.position ||
    /some |any |more /i.test(lead)
  ) {
    return undefined;
  }
  if (request.artist) return /^(?:more|some|others?|any)?$|^(?:\d+ )?more\b/i.test(title) ? undefined : title;
  const isPlayed = /play| on |queue|listen|hear|find|link/i.test(lead) && words(front).includes(' ');
  const isFollowUp = /^(?:another(?: one)?|the (?:same|next)\b.*|more|(?:it|that|this|them) .*)$/i.test(
    title,
  );
  const isChatter =
    !/\bplay /i.test(lead) && words(front).split(' ').every(isFiller) && !request.followUp && !request.count;
  return title !== request.search &&
    !isFollowUp &&
    !isChatter &&
    (isPlayed || (request.search && !request.reach))
    ? title
    : undefined;
}
