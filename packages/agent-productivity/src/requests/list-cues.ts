import { besidesTime } from './time-words.js';
import { anyOf, isQuestion, topicOf } from './words.js';

// Each of these takes a tidied request.

const PUTS = anyOf('add|put|stick|pop|chuck|throw|bung|include|append|insert|write|jot|note');
const LIST =
  '(?:(?<!play ?|watch ?|contacts? |mailing )(?:check)?lists?|to-?dos?|to dos|tasks|reminders|groceries|shopping|chores|errands)';
const WE = "(?:(?:we|i)(?:'?re| are|'?m| am|'?ve| have)? )?";
const SHORT_OF = `${WE}(?:(?:all|nearly|almost|run|ran|running|getting|also) )*(?:out of|low on|short of|short on)`;
const NEEDS = "(?:(?:we|i)(?: also|'ll)? )?(?:need(?: to (?:get|buy|pick up))?|buy|get|pick up)";

export const RAN_OUT = new RegExp(
  `^${SHORT_OF} (?!(?:the )?(?:office|town|time|ideas|here|money|cash|energy)\\b)`,
  'i',
);
export const WANTS_GOODS = new RegExp(`^(?:${SHORT_OF}|${NEEDS}) `, 'i');

/** What comes before the items of a request to add some, and what comes after them. */
export const ADDING = new RegExp(
  `^(?:(?:and|also|plus)\\b,? )*(?:(?:${PUTS}|${SHORT_OF}|(?:(?:we|i)(?: also|'ll)? )?need(?: to (?:get|buy))?|create|make sure|make a note|new|update|edit to|one more thing(?: for)?)\\b ?)?(?:(?:down|in|on|with|for(?= ?[:,]))\\b ?|[:,-] ?)*(?:(?<=, )add )?
  |[,.;]?\\s+(?:-\\s)?(?:(?:so|and|can you|could you|please) )*${PUTS} (?:it|them|some|those|that|these)(?: all| both)?(?: on| down| in)?$|(?:,| -| so| please) ${PUTS}$
  |,?\\s+(?:too|as well|on there|on it|to it|to that|on|added|to be added|is|are|goes|go|needs? to go|should go|while you'?re at it)$`.replace(
    /\n */g,
    '',
  ),
  'gi',
);

const ADDS_TO_LIST = new RegExp(
  anyOf(`\\b${PUTS}\\b.*\\b(?:to|on|onto|in) (?:\\S+ ){0,4}${LIST}\\b
    |^(?:(?:new|add(?: an?)?|create an?) )?(?:to-? ?do|task)(?: list)?(?::| -|,)|^(?:new|add(?: an?)?|create an?) (?:new )?(?:task|to-? ?do)\\b(?! list)
    |^(?:for (?:the|my) )?(?:shopping|grocery|groceries|packing)(?: list)?(?::| -|,? add) |^(?:\\S+ ){1,6}(?:on|to) (?:the|my) (?:\\S+ )?list$`),
  'i',
);

export const addsToList = (said: string): boolean =>
  !isQuestion(said) &&
  ADDS_TO_LIST.test(said) &&
  !TAKES_OFF.test(said) &&
  !/^(?:show|read|tell|check|list|e?mail|send|give|play|everything)\b|n'?t\b|\bnot\b/i.test(said);

export const hasAddingCue = (said: string): boolean =>
  !isQuestion(said) &&
  (new RegExp(`\\b(?:${PUTS}|${LIST}|task|too|as well)\\b|^(?:and|also|plus) `, 'i').test(said) ||
    RAN_OUT.test(said));

/** "Add bread" and "and some rice too" go on with the list that was last spoken of. */
export const ADDS_MORE = new RegExp(
  `^(?:(?:and |also )?${PUTS} (?!.*\\b(?:to (?!it\\b|that\\b)|contact|event|meeting|at \\d|shares?|music|songs?|something|calendar))[^@]{2,60}|(?:and )?[\\p{L} ,]{2,40} (?:too|as well))$`,
  'iu',
);

export const REMINDS = new RegExp(
  anyOf(`\\bremind (?:me|us)\\b(?! (?:wh(?!en i (?:get|arrive|leave))|how))|^remember me to|\\b(?:set|add|create|make|put|give me|need|schedule)(?: up| in| me)? (?:an? )?(?:\\w+ )?reminder\\b(?!s)|^(?:new )?reminder\\b(?!s)
    |\\b(?:don'?t|do not|mustn'?t|must not|can'?t)(?: let me)? forget\\b|^(?:ping|nudge|prod|buzz) me\\b|^note to self|^make a note\\b(?!.*\\b(?:calendar|diary))|\\bneed reminding\\b|^make sure i\\b`),
  'i',
);

export const hasRemindingCue = (said: string): boolean =>
  REMINDS.test(said) ||
  (!isQuestion(said) && /\b(?:remind\w*|alert\w*|notif\w+|heads up|remember to)\b/i.test(said));

export const TAKES_OFF = new RegExp(
  `(?:^|[,.] |\\b(?:so|and|can) )${anyOf(`remove|delete|erase|drop|scratch|scrap|strike|cancel|(?:forget|never ?mind)(?= (?:about )?the)|get rid of|cross|tick|check(?= .*\\boff\\b| off)|(?:take|knock|clear)(?= .*\\b(?:off|out of)\\b| off)
    |complete|mark(?= .*(?:done|complete|finished|bought|off))|(?:don'?t|no longer) need`)}\\b|\\b(?:don'?t|no longer) need\\b`,
  'i',
);

export const IS_DONE = new RegExp(
  anyOf(`^(?:(?:i|we)(?:'?ve| have|'?m)? )?(?:(?:already|just|finally) )?(?:\\w{2,}ed|got|bought|did|done|paid|sent|took|taken|rang|rung|wrote|fed|made)\\b
    |\\b(?:done|\\w{3,}ed|complete|bought|paid|sent)(?: now| already)?$`),
  'i',
);

/** Words that say nothing of which item is meant. */
export const ITEM_VERBS = `remove delete take off cross check tick mark done complete completed finish finished erase drop scratch scrap strike cancel rid bought knock
  already again dont anymore longer no not item task entry reminder away clear one thing just finally now picked grabbed sorted never mind nevermind forget after both more todo`;

const SHOWS = new RegExp(
  anyOf(`^(?:(?:what|anything|show|read|check|see|view|open|list|give|tell|display|pull up|bring up|go through|how many|which|any|is|are|do i|did i|have i|got any|my)(?:'?s)?\\b.*)?(?<!^)\\b${LIST}\\b(?! of\\b| price)|^(?:tasks|reminders|to-?dos)(?: (?:for|due|on) .{1,20})?$|^(?:do i have|have i (?:got|set)|did i set|is there|when(?:'?s| is)) (?:an?|my|the) (?:\\S+ )?reminder
    |^(?:what(?:'?s| is)|(?:is )?anything|is there anything) (?:over)?due(?: (?:today|tomorrow|soon|(?:this|next|on|by) \\w+))?$`),
  'i',
);
const NEEDS_DOING =
  /^(?:what|anything|is there anything)(?:'?s)?\b.*\b(?:to (?:do|buy|get|pick up)|needs? (?:doing|buying)|(?:i|we) (?:still )?need(?! to know)|outstanding)\b/i;
const PLAIN =
  'still left else need needs doing buying buy pick shop store supermarket grocery done outstanding supposed meant';

export const asksForList = (said: string): boolean =>
  (SHOWS.test(said) &&
    /\b(?:my|our|the|i|me)\b|due|^(?:tasks|reminders)|^(?:any |show |list )?(?:\S+ )?\S+$/i.test(said) &&
    !/\bgo(?:ing)? shopping|\b(?:calendar|e?mail)\b|^(?:open|give me) an? /i.test(said) &&
    !TAKES_OFF.test(said)) ||
  (NEEDS_DOING.test(said) &&
    /\b(?:i|we|left|needs?|outstanding)\b/i.test(said) &&
    !topicOf(besidesTime(said), PLAIN));

export const ASKS_OF_OPEN_LIST =
  /^(?:and )?(?:what(?:'?s| is| else is)(?: left| still)? (?:on|in) (?:it|there|that)|what(?:'?s| is) (?:left|remaining)|what else|(?:is|are) .{1,30} on (?:it|there)|how many (?:things|items)(?: are)?(?: on it| on there| left)?|anything (?:else|left)(?: on it| on there)?|(?:read|show) (?:me )?(?:it|that|them)(?: back| out)?(?: to me)?)(?: now| so far| again)?$/i;
