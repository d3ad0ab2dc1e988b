import type { Reading } from '@baton/kit';
import { isStyled } from '../requests/music-request.js';
import { readRequest } from '../requests/read-request.js';
import { openLibrary } from '../sources/library.js';

const MAX_LENGTH = 160;
const MUSIC_WORD =
  /\b(?:music|songs?|tracks|tunes?|albums?|artists?|bands?|hits|play ?list|deep cuts?|(?:good|stuff) by)\b/i;
const ASKS_TO_HEAR =
  /\b(?:play|(?:put|throw|stick|chuck) on(?= some| a bit| any)|put on|blast|listen to|hear|queue|shuffle)\b/i;
const PLAYS = /^(?:please |can you )?(?:play|put on)\b/i;
const NAMES_SOMEONE =
  /^(?:i (?:like|love)|(?:(?:have )?you )?got any|(?:how|what) about some|like|some|something|anything|more|give me|i want|recommend|stuff|best of|who else|who sounds)\b/i;
/** "Need something chill": with a mood or genre and nothing else, that is music. */
const WANTS_SOMETHING =
  /^(?:i )?(?:need|want|fancy|got|gimme|give me) (?:some?thin[g']?|smth|sth|anything)\s/i;
const OTHER_THINGS =
  /\b(?:e?-?mails?|calendar|meetings?|events?|remind\w*|documents?|news|podcasts?|games?|movies?|films?|audio ?books?|playlist (?:called|named)|save|can you do|shares?|stocks?)\b/i;
/** A saved playlist, or a statement of taste: other actions take those. */
const THEIR_OWN = /\bmy (?:\S+ ){1,4}play ?list\b|\b(?:is|are) my favou?rite\b/i;
const OPINION =
  /^(?:i (?:really |just )?(?:like|love|hate|dislike|don'?t)|who(?! else| sounds)|what year|what(?:'s| is) (?:the|a)|when|tell me about|is|was|how)\b/i;

/**
 * Whether a message follows the last list, or names an artist in the user's catalogue. Other messages are turned
 * away by patterns alone, before anything is read from storage.
 */
export async function claimRecommend(text: string, scope: Reading): Promise<number> {
  if (
    text.length > MAX_LENGTH ||
    OTHER_THINGS.test(text) ||
    THEIR_OWN.test(text) ||
    (OPINION.test(text) && !/\b(?:else|similar|recommend|suggest)\b/i.test(text))
  )
    return 0;
  if (/^what (?:should|shall|can) (?:i|we) (?:put on|listen to)\b(?! (?:my|the|a|an)\b)/i.test(text))
    return 0.8;
  const follows = scope.previous?.isLatest === true;
  const musical = MUSIC_WORD.test(text) || ASKS_TO_HEAR.test(text);
  const length = text.trim().split(/\s+/).length;
  const wants = WANTS_SOMETHING.test(text);
  if (!musical && !wants && !NAMES_SOMEONE.test(text) && length > (follows ? 9 : 4)) return 0;

  const { countTracks } = openLibrary(scope);
  const request = await readRequest(text, countTracks, scope.now());
  const name = request.artist ?? request.like ?? request.search;
  const styled = isStyled(request);
  if (!name) {
    if (follows && request.followUp && !/\b(?:like|love|hate|dislike)\b.*\b(?:a lot|much)\b/i.test(text))
      return 0.95;
    if (request.genres || (styled && (musical || wants))) return 0.9;
    if (PLAYS.test(text)) return 0.5;
    return styled && (follows || NAMES_SOMEONE.test(text) || request.reach === 'surprise') ? 0.6 : 0;
  }
  const [tracks = 0] = await countTracks([name]);
  if (tracks === 0 && styled && NAMES_SOMEONE.test(text) && !musical) return 0.5;
  if (tracks === 0)
    return musical && (request.artist || request.like || request.genres) ? 0.9 : PLAYS.test(text) ? 0.5 : 0;
  if (musical || (tracks >= 5 && (request.artist || request.like || request.followUp || request.reach)))
    return 0.95;
  // A bare name: "Chicago" may be a question about the city.
  const isBare = text.trim().replace(/[.!?]+$/, '').length <= name.length + 12;
  return tracks >= 8 && isBare ? (follows || name.includes(' ') ? 0.9 : 0.5) : 0;
}
