import { Remainder, readWords, takePosition } from './read-facets.js';
import { type CountTracks, prepareSentence } from './sentence.js';

/** What a message about likes and dislikes says. With no verdict, it asks what they are. */
export interface RatingRequest {
  verdict?: 'like' | 'dislike' | 'clear';
  name?: string;
  genres?: readonly string[];
  position?: number;
  /** What "this" points to in the last list. */
  about?: 'track' | 'artist' | 'list';
}

const QUESTION = /^(?:what|which|who|show|list|tell|do i)\b/i;
const CLEAR = /\b(?:clear|reset|forget|erase|unlike|unrate|remove)\b/i;
const DISLIKE =
  /\b(?:(?:do ?n'?o?t|did ?n'?o?t|no longer) (?:really |much )?(?:like|love|enjoy|care for|want|play)|dislike|hate|can'?t stand|not (?:a (?:big )?fan|into|keen)|never (?:play|recommend|suggest)|stop (?:playing|recommending|suggesting)|sick of|tired of|thumbs? down|block|ban|not (?:\w+ )?(?:great|good|nice|awesome|amazing|brilliant|fantastic|beautiful|perfect|lovely)|rubbish|awful|terrible|boring|sucks|worst|(?<!not (?:\w+ )?)bad(?=\W*$)|(?:one|two|1|2) stars?)\b/i;
const LIKE =
  /\b(?:(?:big |huge )?fan|like[sd]?|love[sd]?|adore|enjoy(?:ed|ing)?|prefer|thumbs? up|favou?rites?|rate|rating|mark|save|add|remember|note|amazing|beautiful|fantastic|brilliant|absolutely|(?:three|four|five|\d) stars?|ever|anymore|much|opinion|dislikes|taste)\b/i;

export async function readRating(message: string, countTracks: CountTracks): Promise<RatingRequest> {
  if (QUESTION.test(message.trim()) && !/^what an? /i.test(message.trim())) return {};
  const { text, restore } = await prepareSentence(message, countTracks);
  const rest = new Remainder(text);
  const verdict = rest.take(CLEAR) ? 'clear' : rest.take(DISLIKE) ? 'dislike' : 'like';
  const opening = rest.take(LIKE);
  const position = takePosition(rest);
  // After "I like", the rest is the name, even when it is a title full of ordinary words.
  const whole = rest.text.split('¦').at(-1) ?? '';
  while (rest.take(LIKE));
  const { genres, unknown } = readWords(rest.text);
  if (position === undefined && unknown[0]) {
    const isTail = (opening || verdict !== 'like') && whole.includes(unknown[0]);
    const name = isTail
      ? whole.replace(
          /^\s*(?:of |on |the (?:song|track|band|artist) |(?:songs|music|anything) by |listening to )*|(?:'s)? (?:a lot|so|again|music|songs)\W*$/gi,
          '',
        )
      : unknown[0];
    return { verdict, name: restore(name) };
  }
  if (genres.length > 0) return { verdict, genres };
  if (/\b(?:artist|band|singer)\b/i.test(text)) return { verdict, position, about: 'artist' };
  if (/\b(?:these|those|them)\b/i.test(text)) return { verdict, about: 'list' };
  const pointed = position !== undefined || verdict !== 'clear' || /\b(?:this|that|it)\b/i.test(text);
  return { verdict, position, about: pointed ? 'track' : undefined };
}
