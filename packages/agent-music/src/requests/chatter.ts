import { isEverydayWord, isOccasion } from '../catalogue/genres.js';
import { words } from '../catalogue/identity.js';
import { agreeingMoods } from '../catalogue/moods.js';
import { readWords, type Words } from './read-facets.js';
import { anyOf, phrases } from './remainder.js';
import { type CountTracks, hasName, type Sentence } from './sentence.js';
import { isFiller, NOUN } from './vocabulary.js';

/** What is left of a request once its cues are taken, sorted into what is wanted and what is only talk. */
export interface Gist {
  readonly genres: string[];
  readonly moods: string[];
  /** The name of an artist, a song, an album or a tag. */
  readonly name: string | undefined;
  readonly isArtist: boolean;
  /** What the music is for, when the words say nothing of its sound. */
  readonly occasion: string | undefined;
  /** Whether any words went unread. */
  readonly hasChatter: boolean;
}

const CLAUSE =
  /(?<!\b\p{L}|\b(?:dr|mr|st|jr))[.!?;:]+(?: |$)| [-–—] |, (?!\p{Lu}\p{Ll})| (?:and|so|but) (?=(?:i|we)\b)/u;
const ASKS = phrases(
  `play|put|hear|listen|want|need|give|fancy|(?:'d|would|should) (?:like|love)|mood for|looking for|'m after|some|any|recommend|suggest|find|cheer|about`,
);
const HAD_A_DAY = /^\W*(?:\w+ ){1,3}(?:day|week|shift|night) (?:at|in|of)\b/i;
const STATEMENT = new RegExp(
  `^\\W*${anyOf(`(?:today |tonight )?(?:i|we)(?:'?m|'re|'?ve| am| are| have| had| just| was| got| can'?t| feel)|it'?s|it is|my|feeling|been|had`)}\\b`,
  'i',
);
const PURPOSE = phrases(
  `while|whilst|because|cos|coz|since|as|so|when|before|after|during|for|to|that|which|(?:with|on|at|in) (?:my|our|the|a)|(?:i|we)(?:'?m|'re)?`,
);
const PLACE = /\b(?:the|my|our) (?:house|country|lounge)\b(?! party)/i;
/** Fewer tracks than this, and a word of the chatter is more likely just a word. */
const ESTABLISHED = 5;

const merged = (all: readonly Words[]): Words => ({
  genres: [...new Set(all.flatMap(({ genres }) => genres))],
  moods: [...new Set(all.flatMap(({ moods }) => moods))],
  unknown: all.flatMap(({ unknown }) => unknown),
});

/** A clause up to where it starts to say what the music is for, and the rest. */
function splitPurpose(clause: string): [string, string] {
  for (const { index } of clause.matchAll(new RegExp(PURPOSE, 'gi'))) {
    const head = clause.slice(0, index);
    const { genres, moods, unknown } = readWords(head);
    const isNamed =
      genres.length + moods.length + unknown.length > 0 || NOUN.test(head) || head.includes('¦');
    // "Work out to", "dance to" and "to hear" do not end what is wanted.
    if (isNamed && !/^to(?: hear| listen to \p{Lu}|\W*$)/u.test(clause.slice(index)))
      return [head, clause.slice(index)];
  }
  return [clause, ''];
}

/** Sorts the words of "rough day, something calm while I peel the potatoes" into wish, purpose and aside. */
function sortWords(text: string): Record<'wish' | 'purpose' | 'aside', Words> {
  const clauses = text.split(CLAUSE).filter((clause) => clause.trim());
  const asks = (clause: string): boolean => NOUN.test(clause) || ASKS.test(clause) || clause.includes('¦');
  const isAside = (clause: string): boolean =>
    !asks(clause) &&
    (STATEMENT.test(clause) ||
      HAD_A_DAY.test(clause) ||
      (clauses.some(asks) && readWords(clause).unknown.length > 0));
  const parts = clauses.filter((clause) => !isAside(clause)).map(splitPurpose);
  return {
    wish: merged(parts.map(([head]) => readWords(head))),
    purpose: merged(parts.map(([, tail]) => readWords(tail.replace(PLACE, '')))),
    aside: merged(clauses.filter(isAside).map(readWords)),
  };
}

/** The stretches of a run between its filler words: "Marcus" and "Radiohead" of "Marcus is really into Radiohead". */
function stretchesOf(run: string): string[] {
  if (/ (?:of|in) the /i.test(run)) return [];
  const marked = run.split(' ').map((token) => (!hasName(token) && isFiller(words(token)) ? '¦' : token));
  return marked
    .join(' ')
    .split(/¦|,/)
    .map((stretch) => stretch.trim())
    .filter(Boolean);
}

export async function readGist(text: string, sentence: Sentence, countTracks: CountTracks): Promise<Gist> {
  const { wish, purpose, aside } = sortWords(text);
  const talk = merged([purpose, aside]);
  const asked = merged([wish, purpose]).moods;
  // An occasion has few songs, and what is done meanwhile should not narrow them further.
  const said = wish.genres.some(isOccasion) ? wish.moods : asked.length > 0 ? asked : aside.moods;
  const moods = agreeingMoods(said);
  const isOpen = wish.genres.length + moods.length === 0;
  // "Jazz for the house" is not house music, and "calm songs for the kids" need not be nursery songs.
  const genres = [
    ...wish.genres,
    ...talk.genres.filter(
      (genre) => isOpen || (isOccasion(genre) ? moods.length === 0 : !isEverydayWord(genre)),
    ),
  ];

  const looksProper = (run: string): boolean => hasName(run) || /\p{Lu}| /u.test(run);
  const runs = [...wish.unknown, ...talk.unknown];
  const candidates = runs.flatMap((run) => [run, ...stretchesOf(run)].map((part) => ({ run, part })));
  const counts =
    runs.length > 0 ? await countTracks(candidates.map(({ part }) => sentence.restore(part))) : [];
  const artists = candidates.filter(
    ({ run, part }, at) =>
      (counts[at] ?? 0) >= (hasName(part) && part.length === 1 ? 1 : ESTABLISHED) &&
      (wish.unknown.includes(run) || looksProper(part) || (isOpen && !purpose.unknown.includes(run))),
  );
  const [first] = artists;
  const isList = first?.run.split(/,? (?:and|or|&) |, /i).includes(first.part);
  const others = artists.filter(
    ({ run, part }) => run === part && run !== first?.run && wish.unknown.includes(run),
  );
  const [longest] = wish.unknown.toSorted(
    (a, b) => Number(hasName(b)) - Number(hasName(a)) || b.length - a.length,
  );
  const found = first
    ? [isList ? first.run : first.part, ...new Set(others.map(({ run }) => run))]
    : longest
      ? [longest]
      : [];
  const name = found.map(sentence.restore).join(' and ').slice(0, 200) || undefined;
  const isUnread = !name && genres.length + moods.length === 0;
  return {
    genres: [...new Set(genres)].slice(0, 20),
    moods,
    name,
    isArtist: first !== undefined,
    occasion: isUnread ? sentence.restore(purpose.unknown[0] ?? '') || undefined : undefined,
    hasChatter: runs.some((run) => !found.includes(run)),
  };
}
