import { typos } from '../catalogue/artist-search.js';
import { GENRE_NAMES } from '../catalogue/genres.js';
import { words } from '../catalogue/identity.js';
import { MOOD_WORDS } from '../catalogue/moods.js';

export const NUMBERS: readonly string[] =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty'.split(
    ' ',
  );

export const ORDINALS: readonly string[] =
  'first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ');

/** Nouns that say that music is wanted, and nothing more. */
export const MUSIC_NOUNS =
  'music|songs?|tracks?|tunes?|hits|jams|stuff|beats|bops|melody|melodies|pieces|' +
  'playlists?|mix|radio|station|records|recs|recommendations?|suggestions?|artists?|bands?|singers?|anthems|classics';

export const NOUN: RegExp = new RegExp(`\\b(?:${MUSIC_NOUNS}|something|anything)\\b`, 'i');

const FILLERS = new Set(
  `${MUSIC_NOUNS.replace(/(\w+)s\?/g, '$1|$1s').replaceAll('|', ' ')}
  a an the some any few all every something anything everything nothing one ones thing things kind kinda type sort
  i im id ive ill me my mine we us our you your it its this that these those them they their his her him there here
  is are am was be been do does did have has had can could would will should may lets let s
  play plays playing please put on start begin queue shuffle stream spin listen listening hear
  find get give show list fetch search look looking recommend suggest pick choose
  discover explore introduce generate compile curate send share name long short quick fresh proper
  make create build need want like love enjoy fancy feel feeling know tell try throw stick chuck blast em coming nah nope bring turn open go going
  hey hi hello ok okay yes yeah thanks thank baton now today tonight just really very so too also again then only
  good great nice best top greatest biggest popular famous cool awesome decent essential classic favourite favorite
  for to of in at by from with and or but while when during as about around into up out off over along
  what whats which who how maybe bit little lot lots more another other others else next different same similar new
  mood vibe vibes style genre sound sounds sounding era time day morning afternoon evening night weekend
  monday tuesday wednesday thursday friday saturday sunday hour hours
  help helps keep fall session suitable perfect right instead actually well mostly quite super pretty
  spotify youtube pandora itunes speaker speakers player library collection catalogue catalog random
  got getting might shall must he she hes shes were weve theyre youve thats theres has anyone anybody someone everyone everybody people folks
  lovely wonderful brilliant fine ideal enough plenty tho though although however rather particularly especially definitely probably perhaps
  always ever never still even already lately recently currently honestly please thx wow ooh oh hmm um yep yup sure no not if than because
  link links url where idea ideas options picks selection bunch couple several handful batch load loads set lines line way
  hit whack bung slap crank fire hook sort dig serve line drop treat switch change swap take see check use
  craving dying after keen fond fan fans into big huge obsessed adore loves likes liked loved enjoys wants needs listened heard
  those such kinds sorts types ish esque flavour most much many extra further additional
  year years decade era period home tomorrow later soon each both either them itself album albums noise nostalgic back based clean whatever whichever`.split(
    /\s+/,
  ),
);

const FACET_WORDS = new Set([...GENRE_NAMES.keys(), ...MOOD_WORDS.keys()].flatMap((said) => said.split(' ')));
const CUES =
  /^(?:\d+s?|no|not|without|except|deep|cuts?|underground|obscure|surprise|early|late|mid|before|after|since|old|number|album|less)$/;

/** Whether a word, as `words` spells it, carries nothing that a search could use. */
export function isFiller(word: string): boolean {
  return FILLERS.has(word);
}

/** Whether the reader has a use of its own for this word. */
export function isVocabulary(word: string): boolean {
  return FILLERS.has(word) || FACET_WORDS.has(word) || NUMBERS.includes(word) || CUES.test(word);
}

/** Whether a whole phrase is a genre or a mood. */
export function isFacet(phrase: string): boolean {
  return GENRE_NAMES.has(words(phrase)) || MOOD_WORDS.has(words(phrase));
}

/** The word itself if the reader knows it, or else a word it knows that is one slip away and starts alike. */
export function respell(word: string): string | undefined {
  if (isVocabulary(word)) return word;
  const isNear = (known: string): boolean =>
    known.length > 3 && known[0] === word[0] && typos(word, known) === 1;
  return [...FACET_WORDS, ...FILLERS].find(isNear);
}
