import type { MusicRequest } from './music-request.js';
import { phrases } from './remainder.js';

/** For one field of a request, each value with the words that give it. The first that matches wins. */
export type Cues<K extends keyof MusicRequest> = readonly (readonly [NonNullable<MusicRequest[K]>, RegExp])[];

export const FOLLOW_UPS: Cues<'followUp'> = [
  [
    'mix-it-up',
    phrases(`(?:mix|switch|change|shake) (?:it|things) up|(?:something|anything) (?:completely |totally )?different
      |more variety|a change`),
  ],
  [
    'same-artist',
    phrases(`(?:give me|just|only) the hits(?=\\W*$)|(?:by|from|(?<=more |best )of) (?:(?:the|this|that)(?: same)? (?:artist|band|singer|guy|group)(?: (?:of|behind))?|them|him|her)
      |same (?:artist|band|singer)|what else (?:has|have|did|does|do) (?:he|she|they) \\w+|(?:their|his|^her)(?= \\w)(?! hits)`),
  ],
  [
    'similar-artists',
    phrases(`(?:(?:similar|related) (?:artists?|bands?|singers?|acts)(?! (?:to|of|as|like) (?!them|him|her))
      |(?:like|similar to) (?:them|him|her|(?:this|that) (?:artist|band))|(?:who|anyone|anybody) (?:else|similar)(?!.* (?:sounds?|is|sings) like | to ))
      (?: (?:sounds? )?(?:like|to) (?:them|him|her))?`),
  ],
  [
    'like-this',
    phrases(`(?:like|similar to) (?:this|that|these|those|it)(?: (?:ones?|tracks?|songs?))?
      |similar(?! (?:\\w+ )?(?:to|of|as|like|with) )|(?:that|this|the same) (?:vein|sort|kind|style|vibe)(?! (?:as|of) (?!thing|music|stuff))
      |along (?:those|these|the same) lines|what else (?:would|might|will) \\w+ (?:like|enjoy|love)`),
  ],
];

const NOT = '(?:less|too|not so|not as|nothing(?: too)?|no(?: more)?|not|without|fewer)';

export const SHIFTS: Cues<'shift'> = [
  [
    'calmer',
    phrases(`calmer|slower|softer|quieter|mellower|chiller|gentler|lighter|more (?:chill(?:ed)?|calm|mellow|relax(?:ed|ing)|laid.back|gentle|peaceful)
      |${NOT} (?:intense|energetic|loud|noisy|aggressive|fast|heavy(?! metal)|upbeat|shouty|hectic|lively)|(?:slow|calm|tone) (?:it|things) down`),
  ],
  [
    'livelier',
    phrases(`livelier|faster|harder|heavier|louder|punchier|more (?:upbeat|up.?tempo|energ(?:y|etic)|intense|lively|oomph|pace|of a beat)
      |${NOT} (?:calm|slow|sleepy|mellow|quiet|boring|soft|ballads)|pick up the (?:pace|tempo)|(?:speed|liven|pick) (?:it|things) up`),
  ],
  [
    'happier',
    phrases(`happier|brighter|cheerier|jollier|more (?:happy|cheerful|cheery|positive|uplifting|fun)
      |${NOT} (?:sad|dark|depressing|gloomy|miserable|bleak)`),
  ],
  [
    'sadder',
    phrases(`sadder|darker|moodier|more (?:sad|melanchol\\w+|moody)|${NOT} (?:happy|cheerful|cheery)`),
  ],
  ['older', phrases(`older|earlier|${NOT} (?:new|modern|recent)`)],
  ['newer', phrases(`newer|more (?:recent|modern|current|up to date)|${NOT} (?:old|dated)`)],
];

export const REACHES: Cues<'reach'> = [
  [
    'latest',
    phrases(`(?:latest|newest|new(?= (?:music|songs?|tracks?|releases?|album|single|stuff))|recent|modern|contemporary|up to date)
      (?: (?:album|single|releases?))?`),
  ],
  [
    'deep-cuts',
    phrases(`deep(?:er)? (?:cuts?|tracks)|b[ -]?sides?|rarities|album tracks
      |not (?:just )?(?:the|their|his|her) (?:hits|obvious|famous|usual)`),
  ],
  [
    'underground',
    phrases(`underground|obscure|(?:lesser|less|little|least)[ -](?:well[ -])?(?:known|popular|famous|obvious)|hidden gems?|underrated
      |discover(?: some(?:thing)?)? new|new (?:artists|bands|to me)|unknown|rare|niche|(?:not|non|less)[ -]mainstream|under the radar|(?:never|haven'?t|won'?t have|not) heard(?: of| before)?`),
  ],
  [
    'liked',
    phrases(`my (?:favou?rites?|faves|liked|likes|loved|most played|top rated)|based on (?:what i(?:'?ve| have)? liked?|my (?:tastes?|likes))
      |(?<=(?:songs|tracks|music|something|ones|stuff) )(?:that )?i(?:'ve|'d|'ll| have| would| might)? (?:liked?|loved?|enjoy)(?=\\W*$)`),
  ],
  [
    'surprise',
    phrases(`surprise(?: me)?|surprising|random|(?<=^|play )anything(?=[\\s.!?]*$)|whatever|feeling lucky|dealer'?s choice
      |you (?:pick|choose|decide)|something new(?=\\W*$)`),
  ],
];

/** What leads up to the artist or song that tracks should resemble. */
export const LIKENESS: RegExp =
  phrases(`(?:(?<!\\b(?:i|i'd|id|would|should|we|we'd|you|feel|really|also|not|don'?t) )like(?! to )
  |(?:similar|close|comparable|akin) (?:(?:artists?|bands?|singers?|music|songs|tracks|stuff) )?(?:to|as|of|with)
  |(?:in )?the (?:same )?(?:style|vein|mou?ld|spirit|vibe) (?:of|as)|same (?:style|vibe|sound|kind of \\w+) as|along the (?:same )?lines (?:of|as)
  |reminiscent of|reminds? me of|(?:for )?fans? of|inspired by|related to|[aà] la|(?:if i|who|that) (?:likes?|loves?|enjoys?))(?= )`);

/** A wish for something near whatever else the message names: "I love Adele, anything in that vein?" */
export const WANTS_ALIKE: RegExp =
  phrases(`(?:what|who|anything|anyone|something) else|similar|alike|(?:those|these|same) lines|(?:that|this|same) (?:vein|sort|kind|style|vibe)
  |like (?:that|this|them|him|her|it)|(?:would|might|should|will) (?:i|he|she|they|we) (?:\\w+ )?(?:like|enjoy|love|try|listen)|recommend|suggest(?:ions)?|other (?:artists|bands|singers)`);

/** Says that someone is fond of what follows. */
export const FONDNESS: RegExp =
  phrases(`(?<!'d |\\bid |would |should |feel )(?:loves?|loved|likes|liked|adores?|enjoys?|enjoyed)|i(?: really)? like
  |fond of|fan of|fan|(?:really|been|am|is|'m|'s) into|keen on|obsessed with|(?:been|lot of) listening|listens? to a lot`);
