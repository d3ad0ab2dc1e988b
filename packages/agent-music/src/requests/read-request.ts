import { words } from '../catalogue/identity.js';
import { type Cues, FOLLOW_UPS, REACHES, SHIFTS } from './cues.js';
import type { MusicRequest } from './music-request.js';
import { Remainder, readWords, takeCount, takePosition, takeYears } from './read-facets.js';
import { type CountTracks, hasName, prepareSentence, type Sentence } from './sentence.js';
import { isFacet, isFiller, MUSIC_NOUNS, respell } from './vocabulary.js';

const UNTIL = '(?=[,;]? (?:but|please|from|for|by|like)\\b|\\s*¦|[.!?]*$)';
const WITHOUT = new RegExp(
  `\\b(?:without(?: any)?|except(?: for)?|excluding|(?:anything|everything) but|other than|minus|leave out|nothing (?:by|from)|no(?: more)?|not(?: by| from)?) (?![,¦])(.+?)${UNTIL}`,
  'i',
);
const LIKE =
  /(?<!\b(?:i|i'd|id|would|we|we'd|you|feel|really|also) )\b(?:like|similar (?:(?:artists?|bands?|music|songs|tracks) )?(?:to|as)|in the (?:style|vein) of|reminiscent of|(?:for )?fans? of|inspired by|related to|if i (?:like|love)) (?!to )/i;
const FOND_OF =
  /^i(?: really)? (?:like|love|enjoy) (.+?)[,.;]? (?:so |and )?(?=what|who|any|can you|recommend|suggest|give|find|¦)/i;
const LEAD_IN =
  /^(?:(?:hey|hi|ok|okay|please|baton|now|just|can you|could you|would you|will you|can i|i want to|i wanna|i'd like to|i would like to|let's|let me|go ahead and)[, ]+)*(?:play(?: me)?|put on|queue(?: up)?|listen to|hear|find(?: me)?|start(?: playing)?|search for|give me|show me|i want)?\s*(?:some |more |a bit of )*/i;
const TRAILING = /(?:[, ]+(?:please|for me|now|next|again|thanks|on (?:spotify|youtube|repeat)))*[\s.!?]*$/i;
/** Where a name ends and a condition begins. */
const NAME_END =
  /\s*¦|,? (?:but|please|that|which|while|for|from|only)\b|,? (?:in|with) (?=an? |the |\S+ (?:style|mood))|,? to (?=\S+ to\b)/i;
const NOUN = new RegExp(`\\b(?:${MUSIC_NOUNS}|something|anything)\\b`, 'i');

/** Reads a request for music. Names are only picked out here; the planner looks them up. */
export async function readRequest(
  message: string,
  countTracks: CountTracks,
  now: Date,
): Promise<MusicRequest> {
  const sentence = await prepareSentence(message, countTracks);
  const rest = new Remainder(
    sentence.text.replace(/\b(?:without|no) (?:vocals|lyrics|words)\b/i, 'instrumental'),
  );
  const cue = <K extends keyof MusicRequest>(cues: Cues<K>): MusicRequest[K] | undefined =>
    cues.find(([, pattern]) => rest.take(pattern))?.[0];

  const request: MusicRequest = { position: takePosition(rest), shift: cue<'shift'>(SHIFTS) };
  // "Too intense, something calmer" says the same thing twice.
  const [, again] = SHIFTS.find(([shift]) => shift === request.shift) ?? [];
  while (again && rest.take(again));
  request.followUp = cue<'followUp'>(FOLLOW_UPS);
  request.reach = cue<'reach'>(REACHES);
  Object.assign(request, takeYears(rest, now.getFullYear()));
  request.count = takeCount(rest);
  request.without = takeExclusions(rest, sentence);
  rest.text = rest.text.replace(FOND_OF, 'like $1 ¦');
  request.like = takeName(rest, LIKE, sentence);
  request.artist = takeName(rest, /\b(?:(?:sung|performed) )?by /i, sentence);
  request.artist ??= takeName(
    rest,
    /(?<=\b(?:songs?|tracks?|hits|cuts|best) )(?:from|of) (?!the album|my |an? )/i,
    sentence,
  );
  rest.take(/\bfor (?:my|our) (?:mum|mom|dad|grand\w+|kids?|wife|husband|partner|\w*friends?)\b/i);
  request.album = takeName(rest, /\balbum (?:called |named )?/i, sentence);

  const { genres, moods, unknown } = readWords(await respelt(rest.text, countTracks));
  const longest = unknown.sort((a, b) => Number(hasName(b)) - Number(hasName(a)) || b.length - a.length)[0];
  Object.assign(request, {
    genres: genres.slice(0, 20),
    moods,
    search: longest && sentence.restore(longest),
  });
  request.song = possibleTitle(sentence, request);
  request.followUp ??= impliedFollowUp(sentence.text, request);
  const isGiven = (value: unknown): boolean =>
    value !== undefined && value !== '' && !(Array.isArray(value) && value.length === 0);
  return Object.fromEntries(Object.entries(request).filter(([, value]) => isGiven(value)));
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

function takeExclusions(rest: Remainder, sentence: Sentence): string[] {
  const lists: string[] = [];
  for (let match = rest.take(WITHOUT); match; match = rest.take(WITHOUT)) lists.push(match[1] ?? '');
  return lists
    .flatMap((list) => list.split(/,|\b(?:and|or|nor|no|not)\b/i))
    .flatMap((item) => {
      const { genres, unknown } = readWords(item);
      return [...genres, ...unknown.map(sentence.restore)];
    })
    .filter(Boolean)
    .slice(0, 20);
}

/** Takes the name that follows a cue. Genres and moods there are left for `readWords`. */
function takeName(rest: Remainder, cue: RegExp, sentence: Sentence): string | undefined {
  const match = cue.exec(rest.text);
  if (!match) return undefined;
  const start = match.index + match[0].length;
  const after = rest.text.slice(start);
  const piece = after.slice(0, NAME_END.exec(after)?.index);
  if (readWords(piece).unknown.length === 0) return undefined;
  rest.text = `${rest.text.slice(0, match.index)} ¦ ${after.slice(piece.length)}`;
  const bare = piece
    .replace(TRAILING, '')
    .replace(/^(?:the )?(?:artist|band|singer|group|rapper|song|track) (?=\S)/i, '')
    .replace(new RegExp(`(?:'s)? (?:${MUSIC_NOUNS})$`, 'i'), (noun) => (/band/i.test(noun) ? noun : ''));
  return sentence.restore(bare);
}

/** The words after "play" may be a title, whatever else they look like: "play Party in the USA". */
function possibleTitle(sentence: Sentence, request: MusicRequest): string | undefined {
  const lead = LEAD_IN.exec(sentence.text)?.[0] ?? '';
  const body = sentence.text.slice(lead.length).replace(TRAILING, '');
  const front = request.artist ? body.replace(/(?:^| )by (?!.* by ).*$/i, '') : body;
  const named =
    /^(?:the |that )?(?:song|track) (?:called |named )?(?!by |for |from |that |to |like |number |#?\d+$)(.+)/i.exec(
      front,
    );
  if (named?.[1] && !request.position) return sentence.restore(named[1]);
  const title = sentence.restore(front);
  if (NOUN.test(front) || isFacet(title) || request.album || request.position || /some |more /i.test(lead)) {
    return undefined;
  }
  if (request.artist) return /^(?:more|some|others?|any)?$|^(?:\d+ )?more\b/i.test(title) ? undefined : title;
  const isPlayed = /play|put on|queue|listen|hear/i.test(lead) && words(front).includes(' ');
  const isFollowUp = /^(?:another(?: one)?|the (?:same|next)\b.*|more|(?:it|that|this|them) .*)$/i.test(
    title,
  );
  const isChatter = words(front).split(' ').every(isFiller) && !request.followUp && !request.count;
  return title !== request.search &&
    !isFollowUp &&
    !isChatter &&
    (isPlayed || (request.search && !request.reach))
    ? title
    : undefined;
}

function impliedFollowUp(text: string, request: MusicRequest): MusicRequest['followUp'] {
  if (request.position !== undefined) {
    if (/\b(?:by|from|artist)\b/i.test(text)) return 'same-artist';
    return /\b(?:like|similar|more)\b/i.test(text) ? 'like-this' : 'this-one';
  }
  const subject = request.artist ?? request.like ?? request.search;
  if (
    /^(?:(?:the )?same|but|only|just|and|less|make (?:it|them|that)|now (?:only|just|from|without))\b/i.test(
      text,
    )
  ) {
    if (!subject) return 'adjust';
  }
  const styled = request.genres?.length || request.moods?.length || request.fromYear || request.toYear;
  if (!subject && (request.shift || (request.without?.length && !styled))) return 'adjust';
  const again =
    /\b(?:more|mroe|moar|another|others?|else|next|skip|keep (?:going|(?:them|'?em|it) coming)|go on|continue)\b/i;
  return again.test(text) ? 'more' : undefined;
}
