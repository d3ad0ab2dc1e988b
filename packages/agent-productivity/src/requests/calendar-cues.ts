import { eventTopic } from './event-requests.js';
import { besidesTime, namesClock, namesDay, namesTime } from './time-words.js';
import { anyOf, isQuestion, POSITION } from './words.js';

// Each of these takes a tidied request.

const MOVING = anyOf(
  `move|reschedule|re-?arrange|re-?book|postpone|push|shift|bump|shove|knock|delay|bring|switch|swap|change`,
);
const CANCELLING = anyOf(
  `cancel|delete|remove|scrap|drop|ditch|bin|kill|axe|nix|skip|erase|scratch|unschedule|call off|get rid of|take(?= .* (?:off|out))`,
);
const CALENDAR = '(?:calendar|diary|schedule|agenda|planner)';

/** Words that say nothing of which event a change is about. */
export const CHANGE_VERBS = `cancel delete remove clear erase drop scrap ditch bin kill axe nix skip scratch wipe rid unschedule update cancelling off take
  move moved reschedule rescheduled rearrange rebook postpone postponed push pushed shift bump bumped shove knock switch switched swap change changed bring
  back forward later earlier delay delayed make wont cant cannot longer no not every whole entire series recurring repeating occurrence future
  able cancelled canceled dont anymore more isnt must same rather lets sorry after afraid`;

/** "Move it", "cancel the second one". */
export const POINTS_BACK = new RegExp(
  `^(?:\\w+|get rid of) (?:it|(?:that|this)(?: one| event| meeting| appointment)?|${POSITION})(?=$|,| (?:to|by|back|forward|an?|on|at|for|until|off|out|from|then|instead|earlier|later|\\d))`,
  'i',
);

const OWN_PLANS = new RegExp(
  `\\b${anyOf(`${CALENDAR}|plans?|planned|scheduled|booked|lined up|appointments?|meetings?|commitments
    |(?:do|did|will) (?:i|we) have|(?:i|we)(?:'?ve| have)|(?:have|what) (?:i|we) got|(?:am i|are we|i am|i'?m|we'?re) (?:doing|up to|working|on)
    |(?:what'?s?|is|much|else) on|^(?:is there |got )?anything(?! (?:new|happening|going))|engagements?|clash(?:es)?|(?:happening|going on)(?! today| now| yesterday| this morning)|look(?:s|ing)? like|my (?:week|weekend|month)|^(?:show|give)(?: me)? (?!the (?:time|date|day)\\b)|coming up`)}\\b`,
  'i',
);
const ASKS =
  /^(?:and |so )?(?:wh|how|any|is|are|am|do|did|have|got|show|list|read|check|tell|give|open|see|view|pull|bring up|run|my\b|plans|agenda|schedule(?: for)?\b(?! an?\b)|calendar|diary|meetings|appointments|today|tomorrow)/i;

/** Whether a text asks what is on in some period, and about nothing else. */
export const asksForAgenda = (said: string): boolean =>
  ASKS.test(said) &&
  (namesTime(said) || new RegExp(`\\b(?:my ${CALENDAR}|coming up)\\b`, 'i').test(said)) &&
  OWN_PLANS.test(said) &&
  !/\b(?:to do|free|time for|remind\w*)\b/i.test(said) &&
  !eventTopic(besidesTime(said));

/** Asks for all that is on. Its other words are chatter, unless "with" or "about" leads them in. */
export const ASKS_FOR_ALL =
  /\b(?:what(?:'?s| is)? (?:on|happening|planned|(?:am|have|do|are) (?:i|we))|anything|any (?:plans|engagements|commitments))\b(?!.*\b(?:with|about|for the)\b)/i;

export const ASKS_OF_NEIGHBOUR =
  /^(?:and )?(?:what'?s?|anything|is there|do i have)\b.*\b(after|before) (that|it|(?:the|my) (?!weekend|week|\d).+)$/i;

/** A question that an event on the calendar may answer. */
export const ASKS_OF_EVENT = new RegExp(
  `^(?:and |so )?${anyOf(`when|where|(?:at |on )?(?:what|which) (?:time|hour|day|date|night)|how (?:long|soon|many (?:days|weeks|sleeps))
    |what(?:'?s| is) the (?:time|date|address|location)|who(?:'?s| is)(?= .* with$)|(?:is|are) (?:my|the|our|there)|is(?= .* (?:still|on))
    |do (?:i|we) (?:still )?have|have (?:i|we) got|(?:am i|are we)|(?:find|show(?: me)?|check|look up|details of|tell me about) (?:my|the|when)`)}(?:'?s)?\\b`,
  'i',
);

export const ASKS_OF_SHOWN = new RegExp(
  `^(?:and )?${anyOf(`(?:where|when|how long|what (?:time|day))(?:'?s| is| does| will)? (?:(?<!(?:time|day) is )it|it(?= \\w)|that|this)(?: one)?(?: (?:at|on|for|be|start|end|finish|last|take|go|run|until|again|held|exactly))*
    |where|who(?:'?s| is) (?:it|that) with|who with|what time|how long(?: for)?|until when|what(?:'?s| is) the (?:address|location)`)}$`,
  'i',
);

export const ASKS_IF_FREE = new RegExp(
  `\\b${anyOf(`(?<!how )(?:am i|are we|will i be|i am|i'?m) (?:\\w+ )?(?:free|available|busy|around|clear|tied up)(?! to (?!meet))
    |(?:got|i have) time(?= for .* at \\d)|^(?:free|busy|available)(?= (?:on|at|this|next|to\\w+|\\w+day))|^is (?:my )?(?:\\w+ ){1,3}(?:free|clear|open)(?: in my \\w+)?$`)}\\b`,
  'i',
);
const SEEKS_SLOT = new RegExp(
  `\\b${anyOf(`(?:free|spare|open|empty|clear|available|quiet) (?:\\w+ )?(?:time|slots?|hours?|days?|evenings?|mornings?|afternoons?|windows?|minutes)
    |my availability|(?:an?|any) (?:gaps?|slots?|openings?|windows?)|(?:hours?|minutes|days?|time) (?:free|spare)|(?:can|could) i (?:fit|squeeze)
    |find (?:me |us )?(?:some |an? |half an |\\w+ )?(?:time|hours?|minutes|slot)|(?:i have|got|there) (?:any |enough )?(?:time|room) (?:for|to|on)`)}\\b`,
  'i',
);

export const asksForFreeTime = (said: string): boolean =>
  !/^(?:block|book|schedule|add|put|remind|e?mail|tell|ask|let|reply|send|write)\b/i.test(said) &&
  (ASKS_IF_FREE.test(said) || SEEKS_SLOT.test(said)) &&
  (namesTime(said) || /\b(?:when|next|my availability)\b/i.test(said)) &&
  !/\b(?:weather|sunny|sky|rain\w*|contract|lease|entitled|allowed|(?:a|per|each) year)\b/i.test(said);

const HAS_MOVED = new RegExp(
  `\\b${anyOf(`(?:moved|changed|pushed|rescheduled|postponed|switched|bumped|delayed)(?: back| forward)? (?:to|until|till|by|for)|(?:is|'s) now|instead`)}\\b`,
  'i',
);

export const asksToMove = (said: string): boolean =>
  new RegExp(
    `(?:^|[,.] |\\bso )${MOVING}\\b|^(?:make|put|do) .* (?:earlier|later|back|forward|off)\\b`,
    'i',
  ).test(said) ||
  (HAS_MOVED.test(said) && !isQuestion(said.replace(/^do (?!i\b|we\b)/i, '')));

const IS_OFF =
  /\b(?:(?:is|'s|was|got|been|are) (?:cancell?ed|off|called off)|(?:not|isn'?t) (?:going|doing|having|happening)|no longer|(?:out of|off) (?:my|the) (?:calendar|diary|schedule)|(?:can'?t|cannot|won'?t) (?:be able to )?(?:make|go to|attend|do|get to|be going|be at))\b/i;

export const asksToCancel = (said: string): boolean =>
  !isQuestion(said) &&
  !asksToMove(said) &&
  (new RegExp(`(?:^|[,.] |\\b(?:so|must|to) )${CANCELLING}\\b`, 'i').test(said) || IS_OFF.test(said));

const ELSEWHERE =
  /\b(?:lists?|tasks?|to-? ?dos?|remind\w*|alarm|timer|shares?|stocks?|playlist|songs?|music|table|taxi|cab|uber|tickets?|(?<=book (?:me )?an? )(?:flight|hotel|train)|lights?|heating|e?mail|contacts?|sample|due)\b/i;
const ADDS = anyOf(
  `add|put|schedule|book|set up|arrange|create|pencil|block|stick|pop|slot|squeeze|chuck|plan|organi[sz]e|reserve|new (?:event|meeting|appointment)`,
);
const HAS_PLAN =
  /^(?:(?:i|we)(?:'?ve| have)?(?: got)? (?:an? |got |have )|i have |(?:i'?m|i am|we'?re) (?:meeting|seeing|having|going to))/i;

export const hasEventCue = (said: string): boolean =>
  !isQuestion(said) &&
  (namesTime(said) ||
    new RegExp(`\\b(?:${ADDS}|${CALENDAR}|event|meeting|appointment|date)\\b`, 'i').test(said));

/** How surely a text asks for a new event. */
export function newEventCue(said: string): number {
  if (isQuestion(said) || asksToMove(said) || asksToCancel(said) || asksForAgenda(said)) return 0;
  if (
    new RegExp(
      `\\b(?:${ADDS}|mark|enter|save|note|write)\\b.*\\b(?:to|on|in|into) (?:my |the |our )?${CALENDAR}\\b|^${CALENDAR}:`,
      'i',
    ).test(said)
  )
    return 0.94;
  if (/^pencil |\bblock (?:out|off)\b/i.test(said) || (/\bblock\b/i.test(said) && namesTime(said)))
    return 0.9;
  if (ELSEWHERE.test(said) || !namesTime(said)) return 0;
  if (new RegExp(`^${ADDS}\\b(?! on\\b)`, 'i').test(said)) return 0.9;
  if (!namesDay(said) || !namesClock(said)) return 0;
  return HAS_PLAN.test(said) ? 0.9 : 0.7;
}
