import { Remainder, takePosition } from './read-facets.js';

/** What a message about a playlist says. */
export interface PlaylistRequest {
  name?: string;
  format?: 'm3u' | 'jspf' | 'csv';
  position?: number;
  from?: 'saved' | 'both';
}

const FORMAT_AFTER =
  /,?\s*(?:\b(?:as|in|to|into) (?:an? )?|\(|(?<=\S)(?=\.))\.?(m3u|jspf|csv)8?\)?(?: (?:file|format))?(?=\W*$| (?:called|named))/i;
const FORMAT_BEFORE = /\b(m3u|jspf|csv)8? (?=play ?list)/i;
const NAMES = [
  /["“](.+)["”]/,
  /\b(?:called|named|titled|call it|name it|under the name|with the name):? (.+)/i,
  /.*\b(?:my|the|a|an) (?!(?:new|saved|same|current|whole|this|these|last) playlist)(.+?) play ?list\b/i,
  /\bplay ?list:? (?!(?:for me|please|file|from|of|with|out of|as|to|in|on)\b)(.+)/i,
  /\b(?:as|under) (?!(?:an? )?(?:new )?(?:play ?list|file))(.+)/i,
];

/** The playlist that a message names, if it names one. */
export function playlistName(text: string): string | undefined {
  const short = text.slice(0, 400).replace(/\s+/g, ' ').trim();
  const found = NAMES.map((pattern) => pattern.exec(short)?.[1]).find(Boolean);
  const name = found?.replace(/,? please\W*$|[\s.?]+$/i, '').replace(/^'(.*)'$/, '$1');
  return name?.trim().slice(0, 200) || undefined;
}

export function readPlaylistRequest(message: string): PlaylistRequest {
  const text = message.slice(0, 400);
  const format = (FORMAT_AFTER.exec(text) ??
    FORMAT_BEFORE.exec(text))?.[1]?.toLowerCase() as PlaylistRequest['format'];
  const name = playlistName(text.replace(FORMAT_AFTER, '').replace(FORMAT_BEFORE, ''));
  const rest = name ? text.replace(name, '') : text;
  const position =
    takePosition(new Remainder(rest)) ?? (/\bth(?:is|at) (?:song|track|one)\b/i.test(rest) ? 1 : undefined);
  const refersToList = position !== undefined || /\b(?:th(?:is|ese|ose|at|em)|it)\b/i.test(rest);
  const adds = /\b(?:add|append)\b|\b(?:to|on|in|into) my\b/i.test(rest);
  const from = adds
    ? 'both'
    : name && !refersToList && /\bexport (?:my|the)\b/i.test(rest)
      ? 'saved'
      : undefined;
  return { name, format, position, from };
}
