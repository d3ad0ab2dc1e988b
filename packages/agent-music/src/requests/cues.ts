import type { MusicRequest } from './music-request.js';

/** For one field of a request, each value with the words that give it. The first that matches wins. */
export type Cues<K extends keyof MusicRequest> = readonly (readonly [NonNullable<MusicRequest[K]>, RegExp])[];

export const FOLLOW_UPS: Cues<'followUp'> = [
  [
    'mix-it-up',
    /\b(?:(?:mix|switch|change|shake) (?:it|things) up|(?:something|anything) (?:completely |totally )?different|more variety|a change)\b/i,
  ],
  [
    'same-artist',
    /\b(?:by|from|of) (?:(?:the|this|that)(?: same)? (?:artist|band|singer|guy|group)(?: (?:of|behind))?|them|him|her)\b|\bsame (?:artist|band|singer)\b/i,
  ],
  [
    'similar-artists',
    /\b(?:(?:similar|related) (?:artists?|bands?|singers?|acts)|(?:like|similar to) (?:them|him|her|(?:this|that) (?:artist|band)))\b(?! (?:to|as|like) )/i,
  ],
  [
    'like-this',
    /\b(?:like|similar to) (?:this|that|these|those|it)\b(?: (?:ones?|tracks?|songs?))?|\bsimilar\b(?!.*\b(?:to|as|like) )|\bthat vein\b/i,
  ],
];

export const SHIFTS: Cues<'shift'> = [
  [
    'calmer',
    /\b(?:calmer|slower|softer|quieter|mellower|chiller|gentler|more (?:chill|calm|mellow|relax(?:ed|ing)|laid.back)|(?:less|too|not so) (?:intense|energetic|loud|aggressive|fast|heavy|upbeat)|(?:slow|calm|tone) (?:it|things) down)\b/i,
  ],
  [
    'livelier',
    /\b(?:livelier|faster|harder|heavier|louder|more (?:upbeat|energ(?:y|etic)|intense|lively)|(?:less|too|not so) (?:calm|slow|sleepy|mellow|quiet|boring)|pick up the pace)\b/i,
  ],
  [
    'happier',
    /\b(?:happier|brighter|more (?:happy|cheerful|positive|uplifting)|(?:less|too|not so) (?:sad|dark|depressing|gloomy))\b/i,
  ],
  [
    'sadder',
    /\b(?:sadder|darker|moodier|more (?:sad|melanchol\w+|moody)|(?:less|too|not so) (?:happy|cheerful))\b/i,
  ],
  ['older', /\b(?:older|earlier)\b/i],
  ['newer', /\b(?:newer|more (?:recent|modern))\b/i],
];

export const REACHES: Cues<'reach'> = [
  [
    'latest',
    /\b(?:latest|newest|new(?= (?:music|songs?|tracks?|releases?|album|single|stuff))|recent|modern)\b(?: (?:album|single|releases?)\b)?/i,
  ],
  [
    'deep-cuts',
    /\b(?:deep(?:er)? (?:cuts?|tracks)|b[ -]?sides?|rarities|album tracks|not (?:the|their|his|her) hits)\b/i,
  ],
  [
    'underground',
    /\b(?:underground|obscure|(?:lesser|less|little|least)[ -](?:well[ -])?(?:known|popular)|hidden gems?|underrated|unknown|rare|niche|(?:not|non|less)[ -]mainstream|under the radar|(?:never|haven'?t) heard(?: of| before)?)\b/i,
  ],
  [
    'liked',
    /\b(?:my (?:favou?rites?|liked|likes|loved|most played|top rated)|(?<=(?:songs|tracks|music|something) )(?:that )?i(?:'ve| have)? (?:liked?|loved?)(?=\W*$))/i,
  ],
  [
    'surprise',
    /\b(?:surprise(?: me)?|surprising|random|(?<=^|play )anything(?=[\s.!?]*$)|whatever|feeling lucky|dealer'?s choice)\b/i,
  ],
];
