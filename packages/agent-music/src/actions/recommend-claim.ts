import type { Reading } from '@baton/kit';
import { isEverydayWord } from '../catalogue/genres.js';
import { MOODS } from '../catalogue/moods.js';
import type { Library } from '../catalogue/track-index.js';
import { FONDNESS, LIKENESS, WANTS_ALIKE } from '../requests/cues.js';
import { isStyled } from '../requests/music-request.js';
import { readWords } from '../requests/read-facets.js';
import { type ReadRequest, studyRequest } from '../requests/read-request.js';
import { anyOf, phrases } from '../requests/remainder.js';
import { openLibrary } from '../sources/library.js';

const MAX_LENGTH = 220;
const MUSIC_WORD =
  phrases(`music|songs?|tracks|(?:a|one|another|\\w+ing) track|tunes?|albums?|artists?|bands?|singers?|hits|play ?list|deep cuts?|bangers|anthems|ballads|oldies
  |beats|background noise|lullabies|carols|soundtracks?|(?:good|stuff) by|(?:sounds?|sings?) like|(?:dance|sing along|sing) to`);
const ASKS_TO_HEAR =
  phrases(`play|(?:put|throw|stick|chuck|whack|bung) on(?! (?:my|our|the \\w* ?list))|(?:put|stick) (?:\\S+ ){1,3}on(?=\\W*$| (?:while|for|in the))
  |blast|crank up|listen(?:ing)?(?: to)?|hear(?! (?:back|from|about))|queue|shuffle`);
const WANTS =
  phrases(`some(?:thing)?|any(?:thing)?|(?:a )?bit of|more|give me|hit me|want|need|fancy|feel like|mood for|looking for|i'?m after|craving|(?:'d|would|should) (?:like|love)
  |(?:can|could|may) (?:i|we) (?:have|get)|(?:you|let'?s) have|got|recommend|suggest|stuff|best of|find|look up|(?:how|what) about|cheer me up`);
const OTHER_THINGS =
  phrases(`e?-?mails?|inbox|calendar|meetings?|events?|appointments?|remind(?!s? me of)\\w*|documents?|news|podcasts?|games?|audio ?books?|books?|recipes?|tickets?
  |(?:movies?|films?)(?! (?:music|scores?|soundtracks?|themes?))|lessons?|(?<=\\b(?:my|the) (?:\\S+ )?)list|to-?do|save|can you do|shares?|stocks?|portfolio|weather|lease|contract|policy
  |pick up(?! the (?:pace|tempo))|need to (?:get|buy)|allowed|(?<=^(?:can|may) i .*)\\d+ ?[ap]m
  |my (?:\\S+ ){1,4}play ?list|(?:is|are) my favou?rite|to (?:eat|drink|cook|read|watch|wear|buy|do)(?=\\W*$| (?:for|tonight|today|in|this))`);
/** A question of fact, or an order to another agent, whatever music it mentions. */
const NOT_A_WISH = new RegExp(
  `^${anyOf(`who(?! else| sounds| sings like| should| would|'?s (?:similar|like)| is (?:similar|like))|what year|what(?:'?s| is| was| are| does) (?!.*\\b(?:good|best|similar|like|some|popular|song by)\\b)
    |when|where|why|tell|is(?! there)|was|did|does|how(?! about)|(?:add|book|schedule|cancel|move|buy|sell|research|explain|define|summari[sz]e|remember|note)\\b
    |(?:search|look) (?:the web|online)|(?:the )?history of`)}`,
  'i',
);

/** With no word of music, these show that "the house" or "the gym" is a place or an event. */
const OF_A_THING = /\b(?:my|the|an?|on|at)\b(?! (?:\d|\w+ties|mood|car|gym|bit))/i;
const OF_THE_DIARY =
  /^(?:do i|have i|is there|am i)\b|(?<!what |how )\babout\b|\b(?:tomorrow|(?:this|next) week|at \d|came up)/i;
const DECADE = /\d0'?s\b|\byears '?\d0\b|\b(?:six|seven|eigh|nine)ties\b/i;
const ASKS_FOR_SOME = /^(?:(?:do you |have you )?(?:got|have)|give me) (?:any|some) /i;
const WHO_ELSE = /^(?:who|what)(?: else)? (?:would|might|will) (?:i|we) (?:also )?(?:like|enjoy|love)\W*$/i;

interface Signs {
  readonly follows: boolean;
  /** A word of music, or a wish to hear. */
  readonly musical: boolean;
  readonly wants: boolean;
  readonly text: string;
}

/**
 * Whether a message follows the last list, names a kind of music, or names an artist in the user's catalogue. Other
 * messages are turned away by patterns alone, before anything is read from storage.
 */
export async function claimRecommend(message: string, scope: Reading): Promise<number> {
  const text = message.trim();
  if (text.length > MAX_LENGTH) return 0;
  const musical = MUSIC_WORD.test(text) || ASKS_TO_HEAR.test(text);
  // "Songs for while I answer emails" is still for songs.
  const wish = musical ? text.replace(/ (?:while|whilst|because|before|after|during) .*/i, '') : text;
  if (WHO_ELSE.test(text)) return 0.9;
  if (OTHER_THINGS.test(wish) || NOT_A_WISH.test(text)) return 0;
  if (/^what (?:should|shall|can) (?:i|we) (?:put on|listen to)\b(?! (?:my|the|a|an)\b)/i.test(text))
    return 0.9;
  const follows = scope.previous?.isLatest === true;
  const wants = WANTS.test(text) || LIKENESS.test(text) || (FONDNESS.test(text) && WANTS_ALIKE.test(text));
  const isShort = text.split(/\s+/).length <= (follows ? 14 : 6);
  if (!musical && !wants && !isShort && readWords(text).genres.every(isEverydayWord)) return 0;

  const library = openLibrary(scope);
  const read = await studyRequest(text, library.countTracks, scope.now());
  const name = read.request.artist ?? read.request.like ?? read.request.search;
  const signs = { follows, musical, wants, text };
  return name ? claimName(name, read, signs, library) : claimStyle(read, signs);
}

function claimStyle({ request, hasChatter }: ReadRequest, { follows, musical, wants, text }: Signs): number {
  const { genres = [], moods = [], followUp, reach } = request;
  if (follows && followUp) return hasChatter && !musical && followUp === 'more' && !wants ? 0.6 : 0.95;
  if (!genres.every(isEverydayWord) || (musical && (isStyled(request) || request.shift))) return 0.9;
  if (musical && request.occasion && /\b(?:music|songs|tunes) (?:for|to)\b/i.test(text)) return 0.9;
  if (musical && (wants || request.count || request.occasion)) return 0.8;
  if (wantsMood(text, moods) || (!hasChatter && DECADE.test(text) && !/^(?:what|in|and)\b/i.test(text)))
    return 0.9;
  if (genres.length > 0 && !hasChatter && (request.fromYear || !OF_A_THING.test(text))) return 0.9;
  if (/^(?:play|put on)\b/i.test(text)) return 0.5;
  if (!isStyled(request) || OF_THE_DIARY.test(text)) return 0;
  if (follows && !hasChatter) return 0.9;
  return reach === 'surprise' || (wants && /\b(?:some|cheer)\b/i.test(text)) ? 0.6 : 0;
}

/** "Something mellow" and "stuff to run to" are music; "something for dinner" and "anything about the gym" are not. */
function wantsMood(text: string, moods: readonly string[]): boolean {
  if (OF_THE_DIARY.test(text) || !/\b(?:something|anything|stuff|vibes?|mix)\b/i.test(text)) return false;
  const isForActivity =
    /\b(?:something|anything|stuff)(?: \w+)? (?:for|to|while|(?:that )?\w+ can)\b|\bmix\b/i.test(text);
  return moods.some((mood) => !MOODS[mood]?.activity || (isForActivity && mood !== 'dinner'));
}

async function claimName(name: string, read: ReadRequest, signs: Signs, library: Library): Promise<number> {
  const { request, namesArtist, hasChatter } = read;
  const { follows, musical, wants, text } = signs;
  const [tracks = 0] = await library.countTracks([name]);
  const isCued = Boolean(request.artist ?? request.like);
  if ((tracks > 0 || namesArtist) && musical) return 0.95;
  if (tracks >= 5 || namesArtist) {
    if (isCued || (!hasChatter && (request.followUp || isStyled(request)))) return 0.95;
    // Someone else's taste is a wish for that music, and no rating of the person's own.
    if (/\b(?:likes|loves|adores|enjoys|is (?:really )?into)\b/i.test(text)) return 0.9;
    // A bare name: "Chicago" may be a question about the city.
    if (!hasChatter)
      return follows || wants || name.includes(' ') || (await library.recognise(name)) ? 0.9 : 0.5;
    return wants && name.includes(' ') ? 0.7 : 0;
  }
  const isPlayed = /^(?:play|put on)\b/i.test(text);
  const known = await claimStarterName(name, read, signs, library);
  if (known > 0) return known;
  const isGenre = !(request.genres ?? []).every(isEverydayWord);
  if (musical ? isCued || isStyled(request) : isGenre && wants) return 0.9;
  if (ASKS_FOR_SOME.test(text) && !hasChatter && name.split(' ').length < 3) return 0.5;
  return isPlayed || (musical && wants) || (follows && isCued) ? 0.6 : 0;
}

/** A misspelt artist, a surname or a title. Such words have other uses too: "will I need an umbrella". */
async function claimStarterName(
  name: string,
  { request, hasChatter }: ReadRequest,
  signs: Signs,
  library: Library,
): Promise<number> {
  const { follows, musical, wants, text } = signs;
  const title = request.song ?? name;
  const [first = name] = name.split(/,? (?:and|or) /i);
  const [asName, asTitle] = [await library.recognise(first), await library.recognise(title)];
  if (musical && (asName ?? asTitle)) return 0.9;
  if (asName === 'artist' && (request.artist || request.like || !hasChatter)) return 0.9;
  if (asTitle === 'song' && title.includes(' ') && (wants || follows || title.length > 12)) return 0.9;
  if (asTitle === 'song' && /^(?:find|look up|have you got|do you have) /i.test(text)) return 0.6;
  if (asName !== 'surname' || hasChatter) return 0;
  const before = text.slice(0, text.indexOf(first));
  if (/\b(?:some|any|bit of|like) (?:old |early |more )?$/i.test(before)) return 0.9;
  return before === '' ? 0.6 : 0;
}
