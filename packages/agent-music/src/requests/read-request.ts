import { words } from '../catalogue/identity.js';
import { readGist } from './chatter.js';
import { type Cues, FOLLOW_UPS, FONDNESS, LIKENESS, REACHES, SHIFTS, WANTS_ALIKE } from './cues.js';
import { takeExclusions } from './exclusions.js';
import { impliedFollowUp } from './implied-follow-up.js';
import type { MusicRequest } from './music-request.js';
import { takePosition } from './positions.js';
import { possibleTitle, TRAILING } from './possible-title.js';
import { readWords, takeCount, takeDuration, takeYears } from './read-facets.js';
import { phrases, Remainder } from './remainder.js';
import { type CountTracks, hasName, prepareSentence, type Sentence } from './sentence.js';
import { MUSIC_NOUNS, NOUN, respell } from './vocabulary.js';

/** Where a name ends and a condition begins. */
const NAME_END =
  /\s*¦|[?!;] |(?<=\w{3})\. |, (?=i\b|any|some|[a-z]+ [a-z]+ [a-z])| (?:so|what|who) |,? (?:but|please|that|which|while|for|from|only|because|if|tho|maybe|would)\b|,? (?:in|with) (?=an? |the |\S+ (?:style|mood))|,? to (?=\S+ to\b)/i;
const NO_VOCALS = phrases(
  `(?:without|no|nothing with|(?:do ?n'?o?t|doesn'?t) (?:have|want)) (?:any |the )?(?:vocals|lyrics|words|singing)`,
);
const TO_BE_CALLED =
  /(?<=\b(?:play ?list|mix)\b.{0,60}),? (?:and )?(?:called|named|call it|name it) .+?(?= (?:with|of|full of) |$)/i;

/** A request, with what a claim needs to know of how it was read. */
export interface ReadRequest {
  readonly request: MusicRequest;
  /** Whether `search` or `like` was picked out as an artist in the catalogue. */
  readonly namesArtist: boolean;
  readonly hasChatter: boolean;
}

/** Reads a request for music. Names are only picked out here; the planner looks them up. */
export async function readRequest(
  message: string,
  countTracks: CountTracks,
  now: Date,
): Promise<MusicRequest> {
  return (await studyRequest(message, countTracks, now)).request;
}

export async function studyRequest(
  message: string,
  countTracks: CountTracks,
  now: Date,
): Promise<ReadRequest> {
  const sentence = await prepareSentence(message, countTracks);
  const rest = new Remainder(
    sentence.text
      .replace(NO_VOCALS, 'instrumental')
      .replace(/\b\d[ -]years?[ -]olds?\b/i, 'kids')
      .replace(TO_BE_CALLED, '')
      .replace(/\b(like|similar to) (\d{1,2})\W*$/i, '$1 number $2')
      .replace(/^(play|link (?:to|for)) (\d|10)\W*$/i, '$1 number $2'),
  );
  const request = takeCues(rest, now);
  request.without = takeExclusions(rest, sentence);
  takeNames(rest, sentence, request);

  const gist = await readGist(await respelt(rest.text, countTracks), sentence, countTracks);
  const { genres, moods, name, isArtist, hasChatter } = gist;
  const isSeed = isArtist && wantsAlike(sentence.text, request);
  // Beside "number 3" or "by Queen", other words are a title or talk.
  const isTalk =
    request.position !== undefined ||
    (!isArtist && (request.like !== undefined || /\b(?:these|those)\b/i.test(sentence.text)));
  Object.assign(request, { genres, moods }, isSeed ? { like: name } : { search: isTalk ? undefined : name });
  request.song =
    isSeed || (request.like && FONDNESS.test(sentence.text)) ? undefined : possibleTitle(sentence, request);
  request.followUp =
    isSeed || (request.like && request.position === undefined)
      ? undefined
      : (request.followUp ?? impliedFollowUp(sentence.text, request));
  if (!request.artist && !request.like && !request.followUp && !request.song)
    request.occasion = gist.occasion;
  const isGiven = (value: unknown): boolean =>
    value !== undefined && value !== '' && !(Array.isArray(value) && value.length === 0);
  const given = Object.fromEntries(Object.entries(request).filter(([, value]) => isGiven(value)));
  return { request: given, namesArtist: isArtist, hasChatter };
}

function takeCues(rest: Remainder, now: Date): MusicRequest {
  const cue = <K extends keyof MusicRequest>(cues: Cues<K>): MusicRequest[K] | undefined => {
    const [value, pattern] = cues.find(([, one]) => one.test(rest.text)) ?? [];
    // "Too intense, something calmer" says the same thing twice.
    while (pattern && rest.take(pattern));
    return value;
  };
  const duration = takeDuration(rest);
  return {
    position: takePosition(rest),
    shift: cue<'shift'>(SHIFTS),
    followUp: cue<'followUp'>(FOLLOW_UPS),
    reach: cue<'reach'>(REACHES),
    ...takeYears(rest, now.getFullYear()),
    count: takeCount(rest) ?? duration,
  };
}

function takeNames(rest: Remainder, sentence: Sentence, request: MusicRequest): void {
  request.like = takeName(rest, LIKENESS, sentence);
  if (WANTS_ALIKE.test(sentence.text)) request.like ??= takeName(rest, FONDNESS, sentence);
  request.artist =
    takeName(rest, /\b(?:(?:sung|performed) )?by (?!the way|myself)/i, sentence) ??
    takeName(
      rest,
      /(?<=\b(?:songs?|tracks?|hits|cuts|best|music) )(?:from|of) (?!the album|my |an? )/i,
      sentence,
    );
  request.album = takeName(rest, /\balbum (?:called |named )?/i, sentence);
}

/** Whether the artist that a message mentions is only where it starts from. */
function wantsAlike(text: string, { followUp, artist, like }: MusicRequest): boolean {
  if (artist || like) return false;
  if (followUp === 'like-this' || followUp === 'similar-artists') return true;
  return (
    /(?:[ -]?esque|[ -](?:ish|like|type|style|vibes?))\b(?! \p{Lu})(?=\W*$| (?:music|songs|stuff|tracks))/u.test(
      text,
    ) ||
    (FONDNESS.test(text) && WANTS_ALIKE.test(text))
  );
}

/** Mends slips in genres and moods ("som jaz"), unless the words are capitalised or an artist's name. */
async function respelt(text: string, countTracks: CountTracks): Promise<string> {
  const { unknown, genres, moods } = readWords(text);
  if (genres.length + moods.length === 0 && !NOUN.test(text) && !/\bsome?\b/i.test(text)) return text;
  let mended = text;
  for (const run of unknown) {
    const isName = hasName(run) || /\p{Lu}/u.test(text.startsWith(run) ? run.slice(1) : run);
    const spelt = isName ? [undefined] : words(run).split(' ').map(respell);
    if (spelt.includes(undefined) || (await countTracks([run]))[0]) continue;
    mended = mended.replace(run, spelt.join(' '));
  }
  return mended;
}

/** Takes the name that follows a cue. Genres and moods there are left for `readWords`. */
function takeName(rest: Remainder, cue: RegExp, sentence: Sentence): string | undefined {
  const match = cue.exec(rest.text);
  if (!match) return undefined;
  const start = match.index + match[0].length;
  const after = rest.text.slice(start).trimStart();
  const piece = after.slice(0, NAME_END.exec(after)?.index);
  const { unknown, genres, moods } = readWords(piece);
  // A title may be all ordinary words, as "Take On Me" is.
  const mayBeTitle =
    cue === LIKENESS &&
    genres.length + moods.length === 0 &&
    /^(?!th|some|any|an? |you|i )\w+ \w+ \w+/i.test(piece) &&
    !NOUN.test(piece);
  if (unknown.length === 0 && !mayBeTitle) return undefined;
  rest.text = `${rest.text.slice(0, match.index)} ¦ ${after.slice(piece.length)}`;
  const bare = piece
    .replace(TRAILING, '')
    .replace(/^(?:the )?(?:artist|band|singer|group|rapper|song|track) (?=\S)/i, '')
    .replace(new RegExp(`(?:'s)? (?:${MUSIC_NOUNS})$`, 'i'), (noun) => (/band/i.test(noun) ? noun : ''));
  return sentence.restore(bare);
}
