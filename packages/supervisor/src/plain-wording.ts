import { dictationStart, editingOwnWords } from './clauses.js';

/** Texting shorthand, and slips that happen to spell another word. */
const SHORTHAND = new Map(
  `u you|ya you|ur your|r are|pls please|plz please|thx thanks|ty thanks|wat what|wot what|wut what|wen when|hw how|abt about|bout about
  |smth something|sth something|somethin something|anythin anything|tmrw tomorrow|tmr tomorrow|tmw tomorrow|tomoz tomorrow
  |2moro tomorrow|2day today|tonite tonight|yr year|yrs years|wk week|wknd weekend|nxt next|hr hour|hrs hours|mins minutes
  |appt appointment|appts appointments|mtg meeting|msg message|msgs messages|ppl people|rn right now|atm right now
  |wb what about|hbu how about|gimme give me|lemme let me|wanna want to|gonna going to|gotta have to|em them|teh the
  |calender calendar|summery summary|wether weather|remainders reminders|buyed bought|selled sold|musics music`
    .split('|')
    .map((entry) => entry.trim().split(/ (.*)/) as [string, string]),
);

const ASKING = `(?:can|could|would|will|might) you(?: mind)?|(?:be )?(?:so kind as|good enough|kind enough) to|please|kindly|possibly|just|quickly
  |i(?: would|['’]?d| should) be grateful if you (?:would|could)|i (?:was wondering|wonder) if you (?:would|could)|(?:is there )?any chance you (?:can|could)
  |i(?: want| need| would like|['’]?d like) you to|do me a favou?r(?: and)?|would it be possible to|are you able to`;
const HESITATING = `um+|uh+|erm?|hm+|oo?h+|ah|so|well|ok|okay|right(?=,)|alright|hey+|hi|hello|yo|baton|(?:good )?morning(?=[,!])|actually|btw|sorry(?=,)|quick (?:one|question)
  |(?:great|cool|nice|thanks|thank you|perfect|lovely)(?=,| now\\b)|i(?: am|['’]?m) afraid`;
const WONDERING = `tell me|let me know|do you (?:happen to )?know|any idea|i(?: want| need| would like| should like|['’]?d like) to know|i (?:was wondering|wonder)|i['’]?ve always wondered`;
const CLOSING = `please|thanks|thank you|cheers|for me|btw|lol|tho|though|real quick|if you (?:can|could|would|have any|don['’]?t mind)|if possible`;

const anyOf = (phrases: string): string => `(?:${phrases.replace(/\n\s*/g, '')})`;
const OPENING = new RegExp(`^(?:${anyOf(`${ASKING}|${HESITATING}`)}[\\s,.:!]+)+(?=\\S+\\s\\S)`, 'i');
const LEAD_TO_QUESTION = new RegExp(
  `^${anyOf(WONDERING)}(?: quickly)?[\\s,:]+(?=(?:wh(?:at|en|ere|o|ich|y)|how)\\b)`,
  'i',
);
const LEAD_TO_YES_OR_NO = /^i (?:was wondering|wonder) (?:if|whether) (.+?)[.?]*$/i;
const ENDING = new RegExp(`(?<=\\S\\s\\S+)(?:[\\s,]+${anyOf(CLOSING)})+(?=[.?!]*$)`, 'i');
const MAX_LENGTH = 1000;

/**
 * A request without its courtesies and with its shorthand written out, so that no agent has to know them. Names,
 * quotes and dictated text stay as they were typed.
 */
export function plainWording(message: string): string {
  if (message.length > MAX_LENGTH) return message;
  const written = editingOwnWords(message.trim(), (part) =>
    part
      .replace(
        /(?<![^\s(])[a-z2]+(?=[,.?!]*(?:\s|$))|^\p{Lu}[a-z]+\b/gu,
        (word) => SHORTHAND.get(word.toLowerCase()) ?? word,
      )
      .replace(/(?<!rock |guns )(?<!\S)n(?= [a-z]+\b)(?! ros| roll)/g, 'and')
      .replace(/\b(what(?:['’]?s| is) the|how(?:['’]?s| is) the) whether\b/gi, '$1 weather')
      .replace(/\b(?:hey+|hi+|hello+)\b/gi, (greeting) => greeting.replace(/(.)\1+$/, '$1'))
      .replace(/\bplay list/gi, 'playlist'),
  );
  const [opening = ''] = OPENING.exec(written) ?? [];
  const request = written
    .slice(opening.length)
    .replace(LEAD_TO_QUESTION, '')
    .replace(LEAD_TO_YES_OR_NO, '$1?');
  // The question mark of "Could you find…?" goes with the "could you".
  const isCommand = /\byou\b/i.test(opening) && !/^(?:wh|how\b)/i.test(request);
  if (dictationStart(request) < request.length) return request;
  return request.replace(ENDING, '').replace(/\?+$/, isCommand ? '' : '?');
}
