import type { Reading } from '@baton/kit';
import { isEverydayWord } from '../catalogue/genres.js';
import { isPredicated, opinionForm, readRating } from '../requests/read-rating.js';
import { phrases } from '../requests/remainder.js';
import { openLibrary } from '../sources/library.js';
import { isListed } from './last-shown.js';

const MAX_LENGTH = 140;
const MUSIC = phrases('music|songs?|tracks?|tunes?|artists?|bands?|singers?|genres?');
const TASTE = phrases(
  `(?:i|i'?ve) (?:\\w+ ){0,3}?(?:(?:dis)?liked?|loved?|hated?|rated|favou?rited|blocked)(?! to\\b)|my (?:\\w+ )?(?:(?:dis)?like[sd]|favou?rites?|taste|ratings)`,
);
const LISTS =
  /^(?:what|which|who|show|list|tell me|see|view|my|have i)\b(?!.*\b(?:else|would|might|should|similar|based on|recommend|is|are)\b.*\b(?:i|like)\b)/i;
const EDITS = /^(?:clear|reset|forget|erase|wipe|remove|delete|take|add|save|put|mark)\b/i;
/** With one of these, the opinion only leads up to a request. */
const ASKS =
  phrases(`(?<!no |any )more|similar|else|another|some(?:thing)?|anything|would|(?:i|we)'?d|should like|feel like|(?:sounds?|songs?|music|stuff|artists?|bands?) like
  |(?:those|these|same) lines|what (?:have|do) you|play ?list|save|(?:play|give|find|recommend|suggest)(?! (?:it|that|this|number|#))|too (?!much|keen|fond)\\w+|\\?`);

/** Whether a message gives an opinion of music, or asks for those given. Storage is read only for a name. */
export async function claimRating(message: string, scope: Reading): Promise<number> {
  const text = message.trim();
  if (text.length > MAX_LENGTH || /\bplay ?list\b/i.test(text)) return 0;
  const follows = scope.previous?.isLatest === true;
  if (
    !/^forget (?:that )?i /i.test(text) &&
    TASTE.test(text) &&
    (LISTS.test(text) || EDITS.test(text)) &&
    !/\b(?:else|would|might|should|based on)\b/i.test(text) &&
    !/^my favou?rite \w+ (?:is|are)\b/i.test(text)
  ) {
    return MUSIC.test(text) || follows || /\b(?:my (?:dis)?likes|i (?:dis)?liked)\b/i.test(text) ? 0.96 : 0;
  }
  const form = /^un(?:like|block) /i.test(text) ? 'verb' : opinionForm(text);
  if (!form || (form !== 'ban' && (ASKS.test(text) || /\?$/.test(text)))) return 0;
  if (form === 'remark' && !follows && !isPredicated(text)) return 0;

  const library = openLibrary(scope);
  const { verdict, name, genres, position, about } = await readRating(text, library.countTracks);
  if (!verdict) return 0;
  if (position !== undefined) return follows || (scope.previous && MUSIC.test(text)) ? 0.96 : 0;
  if (form === 'remark' && !isPredicated(text) && !/^my fav/i.test(text)) return 0;
  if (genres)
    return form !== 'remark' || MUSIC.test(text) || follows || !genres.every(isEverydayWord) ? 0.96 : 0;
  // "That's great" is thanks, and no rating.
  if (!name)
    return follows && (form !== 'remark' || about === 'list' || MUSIC.test(text) || /\bone\b/i.test(text))
      ? 0.96
      : 0;
  const bare = name.replace(/^.+ by |^(?:the|that) (?=.+ (?:one|song|track)$)| (?:one|song|track)$/gi, '');
  const [tracks = 0] = await library.countTracks([bare.split(/ (?:and|or) /i)[0] ?? bare]);
  if (tracks >= 5 || isListed(bare, scope)) return 0.96;
  const known = await library.recognise(bare);
  return known === 'artist' || (known && (follows || (known === 'song' && bare.includes(' ')))) ? 0.96 : 0;
}
