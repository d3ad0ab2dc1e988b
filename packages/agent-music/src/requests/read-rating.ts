import { takePositions } from './positions.js';
import { readWords } from './read-facets.js';
import { anyOf, phrases, Remainder } from './remainder.js';
import { type CountTracks, prepareSentence, type Sentence } from './sentence.js';

/** What a message about likes and dislikes says. With no verdict, it asks what they are. */
export interface RatingRequest {
  verdict?: 'like' | 'dislike' | 'clear';
  name?: string;
  genres?: readonly string[];
  position?: number;
  /** Further tracks with the same verdict, and tracks with the opposite one. */
  also?: readonly number[];
  opposite?: readonly number[];
  /** What "this" points to in the last list. */
  about?: 'track' | 'artist' | 'list';
}

const LIKING =
  anyOf(`like[sd]?|liking|love[sd]?|loving|adore|enjoy(?:ed|ing)?|dig(?:ging)?|prefer|fond of|keen(?: on)?|fan(?: of)?|into|feeling|vibing with
  |care (?:much )?for|obsessed with|thumbs? up(?: for| on| to)?|(?:can'?t|cannot) get enough of|heart|star|favou?rite|fave?`);
const PRAISE =
  anyOf(`great|good|nice|awesome|amazing|brilliant|fantastic|beautiful|perfect|lovely|excellent|wonderful|gorgeous|superb|brill|ace|fab|epic|decent|solid|stunning|incredible|terrific|delightful|a belter|marvellous|splendid
  |the best|cool|class|classic|banger|bop|fire|sick|a tune|a keeper|a winner|spot on|catchy|my (?:jam|thing|cup of tea|style|taste)|for me|right up my \\w+
  |favou?rites?|faves?|(?:three|four|five|[345]) stars?|10/10`);
const LOATHING =
  anyOf(`dislike[sd]?|hate[sd]?|detest|loathe|despise|(?:can'?t|cannot|can not) (?:stand|bear|abide)|(?:sick|tired|bored) (?:of|with)|fed up (?:with|of)
  |thumbs? down(?: for| on| to)?|block|ban|(?:had|heard) enough of|gone off`);
const SCORN = anyOf(
  `rubbish|awful|terrible|horrible|dreadful|boring|annoying|trash|garbage|crap|meh|dull|overrated|sucks?|the worst|bad|a no|(?:one|two|1|2) stars?`,
);
const NOT = `(?:not|no longer|never(?: been)?|\\w+n't|dont|didnt|isnt|arent|aint|doesnt)(?: (?:really|much|that|so|very|too|a|big|huge|particularly|all|quite)){0,3}`;
const OFFERING = '(?:play|recommend|suggest|show|give|giv)(?:ing)?(?: me)?';

const BANS =
  phrases(`(?:never|stop|quit|(?:do ?n'?o?t) ever)(?: again)? ${OFFERING}|do ?n'?o?t (?:recommend|suggest)|never want to hear
  |do ?n'?o?t (?:play|want to hear)(?=.*\\b(?:again|any ?more|ever)\\b)|no more(?=.*\\b(?:ever|again)\\b)`);
const DISLIKE = phrases(
  `${NOT} (?:${LIKING}|${PRAISE})|(?<!not (?:\\w+ )?)(?:${LOATHING}|${SCORN}(?=\\W*$|[,.!]| (?:one|song|track|tho)))`,
);
const LIKE = phrases(`(?:not (?:half |too )?bad|slaps|rocks(?=\\W*$)|${LIKING}|${PRAISE})`);
const CLEAR = phrases('clear|reset|forget|erase|wipe|unlike|unrate|unblock|undo|remove|delete|take');
const QUESTION =
  /^(?:what(?! an? )|which|who|show|list|tell|do i|did i|have i|see|view|my (?:\w+ )?(?:likes|liked|dislikes|favou?rites)(?: \w+)?\W*$)/i;
const KEEPING =
  phrases(`rate|rating|mark|save|add|remember|note|opinion|dislikes|taste|absolutely|totally|any ?more|much|at all|frankly|afraid|say|mind
  |isn'?t|do ?n'?t|doing|sorry|ugh|yuck|omg|future|off`);
const VERB = new RegExp(`\\b(?:${LIKING}|${LOATHING})\\b`, 'i');
const COPULA = /\b(?:is|are|was|were)(?:n'?t)?\b|'s (?=\w)|\b(?:sucks?|slaps|rocks|sounds?)\b/i;

/** How a message gives an opinion, if it does: "I can't stand…", "never play…" or "… is great". */
export function opinionForm(text: string): 'verb' | 'ban' | 'remark' | undefined {
  if (BANS.test(text)) return 'ban';
  const verb = VERB.exec(text);
  const isOwn =
    /(?:^|[,.!] |\b(?:i|i'?m|i'?ve|we|am))(?: ?(?:\w+ly|just|quite|so|do|am|have|always|been|also|kind of|very|rather|a|big|huge|massive|such|not|never|no longer|too|that|much|\w+n'?t)\b){0,5} ?$/i;
  if (
    verb &&
    isOwn.test(text.slice(0, verb.index)) &&
    !/^\w+ to\b|^feeling (?!number|#|\d|the )/i.test(text.slice(verb.index))
  )
    return 'verb';
  return LIKE.test(text.replace(/\blike\b/gi, '')) || DISLIKE.test(text) ? 'remark' : undefined;
}

/** Whether a remark has the shape "X is great", and is not "great X". */
export function isPredicated(text: string): boolean {
  const copula = COPULA.exec(text);
  return copula !== null && copula.index > 0 && opinionForm(text.slice(copula.index)) !== undefined;
}

export async function readRating(message: string, countTracks: CountTracks): Promise<RatingRequest> {
  if (QUESTION.test(message.trim())) return {};
  const sentence = await prepareSentence(message, countTracks);
  const clauses = sentence.text.split(
    /,? (?:but|though|(?:and )?(?=not (?:number|#|\d|the \w+ one)))|(?:,| and) (?=(?:i )?(?:hate|love|like|dislike|don'?t)\b)/i,
  );
  const [first, ...others] = clauses
    .filter((clause) => clause.trim())
    .map((clause) => readClause(clause, sentence));
  if (first?.position === undefined) return readClause(sentence.text, sentence);
  const pointed = (verdict: RatingRequest['verdict'], same: boolean): number[] =>
    others
      .filter((other) => (other.verdict === verdict) === same)
      .flatMap(({ position, also = [] }) => (position === undefined ? [] : [position, ...also]));
  const [also, opposite] = [
    [...(first.also ?? []), ...pointed(first.verdict, true)],
    pointed(first.verdict, false),
  ];
  return {
    ...first,
    also: also.length > 0 ? also : undefined,
    opposite: opposite.length > 0 ? opposite : undefined,
  };
}

function readClause(text: string, sentence: Sentence): RatingRequest {
  const rest = new Remainder(text);
  const isCleared = CLEAR.exec(text)?.index === 0 || /\b(?:clear|reset|forget|unlike|unblock)\b/i.test(text);
  const isDisliked = BANS.test(text) || DISLIKE.test(text) || /^\s*not (?!bad)/i.test(text);
  const verdict = isCleared ? 'clear' : isDisliked ? 'dislike' : 'like';
  rest.take(/\b(?:\w+|\d) stars?\b|\b10\/10/i);
  const [position, ...also] = takePositions(rest);
  const about = /\b(?:artist|band|singer|him|her)\b/i.test(text) ? 'artist' : 'track';
  if (position !== undefined) return { verdict, position, also: also.length > 0 ? also : undefined, about };

  const subject = subjectOf(rest.text);
  const { genres, unknown } = readWords(withoutOpinion(subject));
  if (genres.length > 0 && (unknown.length === 0 || /\bmusic\b/i.test(subject))) return { verdict, genres };
  if (unknown.length > 0) return { verdict, name: sentence.restore(subject) };
  if (
    /\b(?:these|those|them|they|all|list|lot)\b/i.test(text.replace(/\b(?:a lot|at all)\b/gi, '')) &&
    !isCleared
  )
    return { verdict, about: 'list' };
  const isEverything =
    isCleared &&
    /\b(?:likes|dislikes|tastes?|ratings|preferences|favou?rites)\b/i.test(text) &&
    !/\bfrom\b/i.test(text);
  return { verdict, about: isEverything ? undefined : about };
}

function withoutOpinion(text: string): string {
  const rest = new Remainder(text);
  for (const pattern of [BANS, DISLIKE, LIKE, CLEAR, KEEPING]) while (rest.take(pattern));
  return rest.text;
}

/** What the opinion is of. It is taken whole, since a title may be full of ordinary words. */
function subjectOf(text: string): string {
  const cue = [VERB, BANS, CLEAR, /\b(?:add|rate|mark|give)\b/i]
    .map((pattern) => pattern.exec(text))
    .filter((found) => found !== null)
    .sort((a, b) => a.index - b.index)[0];
  const copula = COPULA.exec(text);
  const isFronted =
    copula && copula.index > 0 && (!cue || copula.index < cue.index) && !/^my fav/i.test(text);
  const tail = cue ? text.slice(cue.index + cue[0].length) : text;
  const said = isFronted
    ? text.slice(0, copula.index)
    : /\w|[\uE000-\uE0FF]/.test(tail)
      ? tail
      : text.slice(0, cue?.index);
  const pieces = (/\bprefer/i.test(text) ? said.replace(/ to .*/i, '') : said)
    .replace(/^\s*(?:(?:band|artist|singer|song|genre) (?:is|are) |that i (?:like|hate|dislike) )/i, '')
    .split(
      /[,.!?;] (?![A-Z][a-z]+ (?:and|&))|¦| (?:so|because|and (?:never|don'?t|stop)|do ?n'?o?t (?:ever|suggest|recommend)|never (?:play|suggest)|stop \w+ing|(?:to|from|as) (?:my|a)|ever|any ?more|at all|very much|a lot|again|lately|these days|at the moment|right now|over|more than)\b/i,
    );
  return ((isFronted ? pieces.at(-1) : pieces[0]) ?? '').replace(
    /^\s*(?:of |on |any |i think |the (?:song|track|band|artist) |(?:songs|music|anything) by |listening to )*|(?:'s)? (?:songs|stuff|much|too)\W*$|'s music\W*$/gi,
    '',
  );
}
