import { termsOf } from './terms.js';

/** Spoken phrases, and the word that a text would use. */
const PHRASES: readonly (readonly [RegExp, string])[] = [
  [/\b(?:run|runs|ran|running) out\b(?! of)/gi, 'expire'],
  [/\b(?:go|goes|going|went) up\b/gi, 'increase'],
  [/\b(?:get|gets|getting|got) ((?:\w+ ){0,3})back\b/gi, 'returned $1'],
  [/\bsend ((?:\w+ ){0,3})back\b/gi, 'return $1'],
  [/\bget out(?: of)?\b/gi, 'leave'],
  [/\bget in touch\b/gi, 'contact'],
  [/\b(?:time|days?) off\b/gi, 'holiday'],
  [/\b(?:tele)?phone number\b/gi, 'phone'],
  [/\bwfh\b/gi, 'work from home'],
];

/** Words that stand for one another in household papers. */
const ALIKE =
  `allowed permitted forbidden prohibited|baggage luggage bag suitcase|ring call phone telephone contact
  |cost price fee charge premium|fine penalty charge fee|salary wage earn pay|holiday vacation leave pto
  |quit resign notice terminate|cancel terminate|expire end until renew|start begin commence|increase rise raise
  |lease tenancy rental|contract agreement|deductible excess|sick ill illness sickness|doctor gp medical
  |fix repair mend broken|pet dog cat animal|kid child pupil student|car vehicle|flat apartment|bin rubbish trash garbage waste
  |abroad overseas foreign international|refund reimburse repay|deadline due latest|wifi wi wireless internet broadband
  |ref reference|max maximum limit|min minimum|fridge refrigerator|lift elevator|windscreen windshield|tyre tire
  |warranty guarantee|cycle programme program|visitor guest|spot space|er emergency|bike bicycle cycle|buy purchase
  |wear dress uniform clothing|food meal lunch|leave depart|arrive land|hotel accommodation|own owner keep retain
  |colour color|licence license|mum mom mother|landlord owner|boss manager|job employment|swap exchange|tv television
  |checkout checkin check|pickup pick collect|dropoff drop`
    .split('|')
    .map(termsOf);

/** How a question is put, and not what it is about. */
const MANNER = new Set(
  termsOf(`get give go take make put need want know tell say mention look find check see like happen mean think remind show
    suppose really actually exactly anyway again still anything something anywhere somewhere often long time
    rule up out back off ok okay let im ive dont cant isnt doesnt whens wheres whos hows thing stuff`),
);

/** The terms of a question, with spoken phrases put as a text would have them. */
export function askedTerms(question: string): string[] {
  const written = PHRASES.reduce((sofar, [spoken, word]) => sofar.replace(spoken, word), question);
  return [...new Set(termsOf(written))];
}

/** The terms that may stand in a text for one that it lacks. */
export function standIns(term: string): string[] {
  return [...new Set(ALIKE.filter((group) => group.includes(term)).flat())];
}

/** Whether a term only shapes a question, so that a text which lacks it may still answer. */
export function isManner(term: string): boolean {
  return MANNER.has(term);
}
