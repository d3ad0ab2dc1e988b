import { words } from './identity.js';

/** Genres with more than one name. The first name is the one shown; a tag that holds any of them belongs. */
const FAMILIES: readonly (readonly string[])[] = [
  ['hip hop', 'rap', 'hiphop'],
  ['r&b', 'rnb', 'rhythm and blues', 'r n b', 'randb'],
  ['electronic', 'edm', 'electronica', 'electro', 'house', 'techno', 'trance'],
  ['dance', 'edm', 'house', 'disco', 'eurodance'],
  ['rock and roll', 'rock n roll', 'rocknroll', 'rockabilly'],
  ['k-pop', 'kpop', 'korean pop'],
  ['j-pop', 'jpop'],
  ['lo-fi', 'lofi', 'chillhop'],
  ['synthpop', 'synth pop'],
  ['drum and bass', 'dnb', 'drum n bass'],
  ['alternative', 'alt', 'grunge', 'permanent wave'],
  ['alternative rock', 'alt rock'],
  ['progressive rock', 'prog rock', 'prog'],
  ['latin', 'latino', 'reggaeton'],
  ['christmas', 'xmas', 'festive', 'carols', 'christmassy'],
  ["children's", 'kids', 'kid', 'children', 'toddler', 'toddlers', 'nursery rhymes'],
  ['show tunes', 'showtunes', 'musicals', 'broadway', 'musical theatre', 'musical theater'],
  ['afrobeat', 'afrobeats', 'afropop'],
  [
    'soundtrack',
    'soundtracks',
    'film score',
    'film scores',
    'film music',
    'movie music',
    'movie soundtracks',
    'film soundtracks',
    'movie themes',
  ],
  ['gangster rap', 'gangsta rap'],
];

const SINGLE =
  'rock,pop,jazz,blues,soul,funk,disco,country,folk,metal,punk,indie,reggae,classical,ambient,gospel,grunge,emo,' +
  'ska,swing,trap,reggaeton,salsa,motown,house,techno,trance,edm,dubstep,dancehall,bluegrass,americana,opera,' +
  'piano,acoustic,instrumental,downtempo,idm,lounge,shoegaze,grime,drill,bachata,cumbia,samba,tango,flamenco,' +
  'christian,worship,celtic,bollywood,britpop,electropop,europop,psychedelic,rockabilly,synthwave,hardcore,' +
  'classic rock,hard rock,soft rock,indie rock,indie pop,indie folk,folk rock,punk rock,pop punk,pop rock,' +
  'glam rock,art rock,blues rock,garage rock,southern rock,psychedelic rock,country rock,heavy metal,' +
  'thrash metal,death metal,nu metal,post-punk,new wave,dream pop,dance pop,latin pop,neo soul,trip hop,' +
  'deep house,tropical house,smooth jazz,vocal jazz,cool jazz,bossa nova,doo-wop,easy listening,' +
  'singer-songwriter,boy band,big band,new age,jazz rap,pop rap,disney,halloween,birthday,baroque';

/** What people say, as `words`, to the genre's name. A word that is a genre of its own stays one. */
export const GENRE_NAMES: ReadonlyMap<string, string> = new Map([
  ...FAMILIES.toReversed().flatMap((names) =>
    names.map((name): [string, string] => [words(name), names[0] ?? name]),
  ),
  ...SINGLE.split(',').map((name): [string, string] => [words(name), name]),
  ['jazzy', 'jazz'],
  ['funky', 'funk'],
  ['soulful', 'soul'],
  ['bluesy', 'blues'],
  ['folky', 'folk'],
  ['spanish', 'latin'],
  ['orchestral', 'classical'],
  ['instrumentals', 'instrumental'],
  ['crooners', 'vocal jazz'],
  ['boy bands', 'boy band'],
  ['hymns', 'gospel'],
  ['country and western', 'country'],
]);

const OCCASIONS = new Set(['christmas', 'halloween', 'birthday', "children's"]);
const EVERYDAY_WORDS = new Set(
  'house country rock pop metal soul swing dance trap drill piano latin folk alternative lounge salsa christian worship electronic disney hardcore opera'.split(
    ' ',
  ),
);

/** Whether a genre says when or for whom its songs are played. Those stay out of other lists. */
export function isOccasion(genre: string): boolean {
  return OCCASIONS.has(genre);
}

/** Whether a genre's name is also said of other things, and so is no sign that music is meant. */
export function isEverydayWord(genre: string): boolean {
  return EVERYDAY_WORDS.has(genre) || OCCASIONS.has(genre);
}

/** Whether a genre narrows the others that are asked for, as in "instrumental jazz", instead of adding to them. */
export function isQualifier(genre: string): boolean {
  return genre === 'instrumental' || genre === 'christmas';
}

/** Tags that hold a genre's name and are something else. */
const FALSE_FRIENDS: Record<string, RegExp> = {
  reggae: /reggae fusion/,
  classical: /metal/,
  swing: /new jack/,
  piano: /piano rock/,
  dance: /dance rock/,
  hardcore: /hip hop/,
};

/** A test of tags against one genre: 1 for the genre itself, 0.8 for a branch (cool jazz), 0.4 for a blend (jazz rap). */
export function genreMatcher(genre: string): (tags: readonly string[]) => number {
  const names = (FAMILIES.find(([name]) => name === genre) ?? [genre]).map(words);
  const fits = new Map<string, number>();
  const fit = (tag: string): number => {
    const spelt = words(tag);
    if (names.includes(spelt)) return 1;
    if (Object.hasOwn(FALSE_FRIENDS, genre) && FALSE_FRIENDS[genre]?.test(spelt)) return 0;
    if (names.some((name) => spelt.endsWith(` ${name}`))) return 0.8;
    return names.some((name) => ` ${spelt} `.includes(` ${name} `)) ? 0.4 : 0;
  };
  return (tags) => {
    let best = 0;
    for (const tag of tags) {
      if (!fits.has(tag)) fits.set(tag, fit(tag));
      best = Math.max(best, fits.get(tag) ?? 0);
    }
    return best;
  };
}
