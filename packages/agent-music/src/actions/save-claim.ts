import type { Reading } from '@baton/kit';
import { positionsIn } from '../requests/positions.js';
import { readPlaylistRequest, savedNameIn } from '../requests/read-playlist.js';
import { anyOf, phrases } from '../requests/remainder.js';
import { openLibrary } from '../sources/library.js';
import { isListed } from './last-shown.js';
import { savedNames } from './saved-playlists.js';

const MAX_LENGTH = 300;
const SAVES = phrases(
  'save|export|download|store|keep|add|append|put|stick|throw|chuck|pop|turn|make|create|call|name|bundle',
);
const POINTS = phrases(
  `th(?:is|ese|ose|at|em)|it|the (?:lot|rest|list|songs|tracks|results)|all|everything|i(?:'?ve)? liked?|my (?:liked|likes|favou?rites?)`,
);
const KEEPS_LAST = new RegExp(
  `(?:^|[,.!] |\\b(?:and|now|can i|i want to|like to|let'?s) )${anyOf(`save|export|download|store|keep(?=.* (?:as|under|for later|(?:call|name) (?:it|them))\\b| (?:th\\w+|all of th\\w+|the) ?(?:lot|list|songs|tracks)?\\W*$)`)}
  (?:\\W*$| ${anyOf(`th(?:is|ese|ose|at|em)|it|as|all|everything|just|only|number|tracks?|songs?|\\d+|the (?:lot|rest|list|songs|tracks|first|top|last|second|third)`)}\\b)`.replace(
    /\n\s*/g,
    '',
  ),
  'i',
);
const INTO =
  /\b(?:to|on|in|into|onto) (?!.*\b(?:to|on|in|into|onto) )(?:my |the )?(.+?)(?: too| as well)?\W*$/i;

/** Whether a message saves tracks. "Make me a jazz playlist" asks for tracks, and is not one. */
export async function claimSave(text: string, scope: Reading): Promise<number> {
  if (text.length > MAX_LENGTH || !SAVES.test(text)) return 0;
  const follows = scope.previous?.isLatest === true;
  const [unnamed = ''] = text.split(/\b(?:called|named|call it|name it)\b/i);
  const points =
    POINTS.test(unnamed.replace(/play ?list (?:that|for) .*/i, '')) || positionsIn(unnamed).length > 0;
  if (/\bplay ?list\b/i.test(text)) {
    if (/\bput on\b|\b(?:off|out of) (?:my|the) .*play ?list/i.test(text)) return 0;
    const isBare =
      /^(?:make|create)(?: me)? (?:a |the )?(?:new )?play ?list\W*(?:and )?$/i.test(unnamed) &&
      !/ (?:with|of) /i.test(text);
    const isStoring = /\b(?:save|export|download)\b|\b(?:to|on|in|into|onto) (?:\S+ ){0,5}play ?list\b/i.test(
      text,
    );
    return points || isStoring || (follows && isBare) ? 0.97 : 0;
  }
  if (follows && KEEPS_LAST.test(text)) return 0.97;
  if (
    follows &&
    scope.previous?.action === 'recommend' &&
    /^(?:call|name) (?:it|this|these|that) /i.test(text)
  )
    return 0.97;
  const target =
    /^export (?:my |the )?(.+?)(?: (?:as|to|in) .*)?\W*$/i.exec(text)?.[1] ?? INTO.exec(text)?.[1];
  if (!target || !/^(?:and )?(?:export|add|put|stick|throw|chuck|pop|save)\b/i.test(text)) return 0;
  const saved = await savedNames(scope);
  if (savedNameIn(target, saved)?.length !== target.length) return 0;
  // A playlist may share its name with a list of things to do.
  const { song } = readPlaylistRequest(text, saved);
  const isMusic = song
    ? (await openLibrary(scope).recognise(song.replace(/ by .+/i, ''))) || isListed(song, scope)
    : follows;
  return isMusic || /^export|\b(?:song|track)s?\b/i.test(text) ? 0.97 : 0;
}
