import { takePositions } from './positions.js';
import { readWords } from './read-facets.js';
import { anyOf, phrases, Remainder } from './remainder.js';

/** What a message that saves tracks says. */
export interface PlaylistRequest {
  name?: string;
  format?: 'm3u' | 'jspf' | 'csv';
  position?: number;
  /** Further tracks of the last list, and tracks to leave out of it. */
  also?: readonly number[];
  except?: readonly number[];
  /** One song or artist, by name. */
  song?: string;
  liked?: boolean;
  from?: 'saved' | 'both';
}

const MAX_LENGTH = 400;
const FORMAT_AFTER =
  /,?\s*(?:\b(?:as|in|to|into) (?:an? )?|\(|(?<=\S)(?=\.))\.?(m3u|jspf|csv)8?\)?(?: (?:file|format))?(?=\W*$| (?:called|named))/i;
const FORMAT_BEFORE = /\b(m3u|jspf|csv)8? (?=play ?list)/i;
const NAMES = [
  /["“](.+)["”]/,
  /\b(?:called|named|titled|(?:call|name) (?:it|them|this|that|the play ?list)|(?:under|with) the (?:name|title)|name):? (.+)/i,
  /.*\b(?:my|the|a|an|our) (?!(?:new|saved|same|current|whole|this|these|last|(?:rest|lot|list|\w+ ones?) (?:as |in |into )?an?) playlist)(?:new )?(.+?) play ?list\b/i,
  /\bplay ?list[:,]? (?!(?:for me|for later|please|file|from|of|with|out of|as|to|in|on|and)\b)(?:for )?(.+)/i,
  /\b(?:as|under) (?!(?:an? )?(?:new )?(?:play ?list|file)|well\b)(.+)/i,
  /\b(?:to|into|onto|in|on) (?!(?:an? |the |my |that |this )?(?:new |same )?(?:play ?list|file|it|there)\b)(.+?)(?: play ?list)?(?: too| as well)?\W*$/i,
];
const EXCEPT =
  /,? (?:but )?(?:without|except(?: for)?|minus|apart from|(?:but )?not|(?<=all |everything )but) ((?:(?! as | to | in | called ).)+)/i;
const ADDS = /\b(?:add|append)\b|\b(?:to|on|in|into|onto) (?:my|the|that)\b/i;
const ADDED = new RegExp(`^${anyOf('add|put|stick|throw|chuck|pop|save')} (.+) (?:to|on|in|into|onto) `, 'i');
const POINTER = phrases('this|these|those|that|them|it|all|lot|rest|list|everything|results');

/** The longest of the saved names that a text holds as whole words. */
export function savedNameIn(text: string, saved: readonly string[]): string | undefined {
  const spaced = (said: string): string =>
    ` ${said
      .toLowerCase()
      .replace(/[\s,.?!"“”'’]+/g, ' ')
      .trim()} `;
  return saved.filter((name) => spaced(text).includes(spaced(name))).sort((a, b) => b.length - a.length)[0];
}

/** A name as it was said, without its quotes and what trails it. */
export function tidyName(said: string): string | undefined {
  const name = said
    .trim()
    .replace(/,? (?:please|instead)\W*$|[\s.?]+$/i, '')
    .replace(/^["“'](.*)["”']$/, '$1');
  return name.trim().slice(0, 200) || undefined;
}

/** The playlist that a message names, if it names one. */
export function playlistName(text: string): string | undefined {
  const short = text.slice(0, MAX_LENGTH).replace(/\s+/g, ' ').trim();
  return tidyName(NAMES.map((pattern) => pattern.exec(short)?.[1]).find(Boolean) ?? '');
}

/** The file format that a text asks for. */
function formatIn(text: string): PlaylistRequest['format'] {
  return (FORMAT_AFTER.exec(text) ??
    FORMAT_BEFORE.exec(text))?.[1]?.toLowerCase() as PlaylistRequest['format'];
}

export function readPlaylistRequest(message: string, saved: readonly string[] = []): PlaylistRequest {
  const whole = message.slice(0, MAX_LENGTH).trim();
  const [exception = '', excepted = ''] = EXCEPT.exec(whole) ?? [];
  const except = takePositions(new Remainder(excepted));
  const text = whole
    .replace(FORMAT_AFTER, '')
    .replace(FORMAT_BEFORE, '')
    .replace(except.length > 0 ? exception : '', '');
  const isExport = /\b(?:export|download)\b/i.test(text);
  const said = playlistName(text) ?? (isExport ? savedNameIn(text, saved) : undefined);
  const isSaved = (one: string): boolean => savedNameIn(one, saved)?.length === one.length;
  const short = said?.replace(/^(?:my|the) /i, '');
  const name =
    said && short && !isSaved(said) && (isSaved(short) || / (?:to|in|on|into) my /i.test(text))
      ? short
      : said;
  const at = name ? text.lastIndexOf(name) : -1;
  const rest = at < 0 ? text : `${text.slice(0, at)}¦${text.slice(at + (name?.length ?? 0))}`;

  const added = ADDED.exec(rest)?.[1] ?? '';
  const liked = /\b(?:(?:i|i'?ve) (?:have )?liked?|my (?:liked|likes|favou?rites?))\b/i.test(rest);
  const [numbered, ...also] = takePositions(new Remainder(rest));
  const position = numbered ?? (/\bth(?:is|at) (?:song|track|one)\b/i.test(rest) ? 1 : undefined);
  const isNamed =
    readWords(added.replace(new RegExp(POINTER, 'gi'), '')).unknown.length > 0 &&
    !/^(?:all )?th[eo]se\b/i.test(added);
  const song = position === undefined && !liked && isNamed ? tidyName(added) : undefined;
  const adds = ADDS.test(rest) || (added !== '' && name !== undefined && isSaved(name));
  const isStored = name && isExport && position === undefined && !liked && !POINTER.test(rest);
  return {
    name,
    format: formatIn(whole),
    position,
    also: also.length > 0 ? also : undefined,
    except: except.length > 0 ? except : undefined,
    song,
    liked: liked || undefined,
    from: adds ? 'both' : isStored ? 'saved' : undefined,
  };
}
