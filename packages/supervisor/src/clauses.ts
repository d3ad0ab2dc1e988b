/** A place where a message may hold a second request: the text on each side of a joining word. */
export interface Cut {
  readonly head: string;
  readonly rest: string;
  /** Whether the rest opens as a request does. If not, it is a bare thing asked for, such as "my calendar". */
  readonly opensRequest: boolean;
}

const JOINT =
  /(?:,\s*|\s+)(?:and then|and also|and|then|also|plus)\s+|[;,]\s+|(?<=[.?!])\s+(?:(?:and|then|also),?\s+)?/gi;

/** What follows one of these is the person's own wording, and is never a request of its own. */
const DICTATION =
  /\b(?:saying|that says|which says|to say|telling \w+|remind me|remember that|with the (?:message|text|subject|body)|(?:tell|let|ask|e-?mail|mail|message)\s+(?!me\b|them\b|it\b)\S+(?: know)? (?:that|if|whether))\b|\D:\s/i;

const OPENER =
  /^(?:(?:please|also|can you|could you)\s+)*(?:what|whats|when|where|who|how|why|which|is|are|do|does|did|will|show|list|find|get|give|tell|check|play|recommend|suggest|send|e-?mail|mail|forward|reply|draft|write|read|search|look|summari[sz]e|add|put|create|make|schedule|book|set|move|cancel|delete|remove|save|export|record|remind|remember|forget|research|turn|order)\b/i;
/** After a joining word, a statement can be a request too: "…and I bought 3 shares". */
const STATEMENT = /^i(?:'d| would| want| need| have| just|'ve)?\s+\w/i;
const THING = /^(?:my|the|some|any|today'?s|tomorrow'?s)\s+\S/i;
/** An opening phrase such as "In my documents," belongs to the request that follows its comma. */
const SETTING =
  /^(?:in|on|at|from|for|by|with|of|under|going by|according to|based on|using|besides|aside from|along with|other than|after|before|during|although|if)\b/i;

/** "Check my files" alone asks nothing: it says where the answer to what follows is. */
const WHERE_TO_LOOK =
  /^(?:please )?(?:look (?:in|through) (?:my|the|our)(?: \S+){1,3}|(?:check|search) (?:my|the|our) (?!.*(?:mail|inbox|messages|calendar|list|portfolio|holdings|weather|news))\S+(?: \S+)?)[.?]?$/i;

/** In "need to get milk, add it to the list", "it" is the milk and not an earlier result. */
const NEED =
  /^(?:(?:i|we)(?:'?re|'?m|'?ve| am| are| have)? )?(?:need(?! (?:some )?(?:music|songs))|(?:ran |run )?out of|low on)\b|^(?:i|we) (?:should|must|have to|can'?t|cannot|won'?t)\b/i;
const NOTE_IT = /^(?:add|put|stick|pop|move|push|cancel|reschedule) (?:it|that|them|those|some)\b/i;

/** These finish the thought before them, and ask nothing of their own. */
const TAG =
  /^(?:remember (?:that|this)|what (?:does (?:that|it|this) mean|(?:should|do|can) (?:i|we) (?:do|buy|get)|now)|is (?:that|it|this) (?:ok|okay|allowed|covered|normal|right))\W*$/i;

/** The places where a message could be split, in order. Quoted and dictated text is never split. */
export function cutsOf(text: string): Cut[] {
  const masked = text.replace(/"[^"]*"|“[^”]*”/g, (quoted) => '_'.repeat(quoted.length));
  const end = DICTATION.exec(masked)?.index ?? text.length;
  return [...masked.matchAll(JOINT)].flatMap(({ index, 0: joint }) => {
    const [head, rest] = [text.slice(0, index).trim(), text.slice(index + joint.length).trim()];
    if (joint.trim() === ',' && SETTING.test(head)) return [];
    if (MESSAGE.test(`${head} `) && /^(?:(?:tell|let|ask) (?:him|her|them)|say)\b/i.test(rest)) return [];
    if (WHERE_TO_LOOK.test(head) || (!/\w/.test(joint) && WHERE_TO_LOOK.test(rest))) return [];
    if ((NEED.test(head) && NOTE_IT.test(rest)) || TAG.test(rest)) return [];
    const opensRequest = OPENER.test(rest) || STATEMENT.test(rest);
    return index < end && head && (opensRequest || THING.test(rest)) ? [{ head, rest, opensRequest }] : [];
  });
}

/** A request up to where the person starts to dictate. The dictated words say nothing of whom it is for. */
export function withoutDictation(message: string): string {
  const unquoted = message.replace(new RegExp(QUOTED, 'g'), 'quoted');
  const text = unquoted.includes(' ') ? unquoted : message;
  const found = DICTATION.exec(text);
  return found && !found[0].includes(':') ? text.slice(0, found.index + found[0].length) : text;
}

/** Here too the person's own wording starts, though a second request may still follow it. */
const MESSAGE =
  /\b(?:reply|respond|write back|let (?!me\b)\S+ know|(?:tell|e-?mail|message) (?!(?:me|them|it|that|from|about|in|the|my)\b)\S+ )/i;
const QUOTED = /("[^"]*"|“[^”]*”)/;

/** Where the wording starts that the person dictates, as for a mail, or the text's length. */
export function dictationStart(text: string): number {
  const starts = [DICTATION, MESSAGE].map((cue) => {
    const found = cue.exec(text);
    return found ? found.index + found[0].length : text.length;
  });
  return Math.min(...starts);
}

/** Edits the parts of a request that are said to the assistant, and leaves quoted and dictated text as it is. */
export function editingOwnWords(text: string, edit: (part: string) => string): string {
  const end = dictationStart(text.replace(new RegExp(QUOTED, 'g'), (quoted) => '_'.repeat(quoted.length)));
  const parts = text.slice(0, end).split(QUOTED);
  return parts.map((part, at) => (at % 2 ? part : edit(part))).join('') + text.slice(end);
}

/** Whether a text opens as a request or a question does. */
export function opensRequest(text: string): boolean {
  return OPENER.test(text.trim());
}

const REFERENCE =
  /^(?:[\w@.'+-]+\s+){1,4}?(?:them|it|that|this|these|those|(?:the|that|this|those|these) (?:lists?|results?|answers?|summary|tracks|songs|table))(?:\s+(?:to|as|in|into|over|with|for)\b|[\s.!]*$)/i;

/** Whether a request is about an earlier result, as in "email them to Sam". */
export function refersBack(text: string): boolean {
  return REFERENCE.test(text.slice(0, DICTATION.exec(text)?.index).trim());
}

const CARRIES_ON = /^(?:and|but|also|now|then|just|only|same|what about|how about|what else)\b/i;
const POINTS_BACK =
  /\b(?:it|them|they|their|those|these|that|ones?|same|instead|else|again|more|others?|too|number \d+)\b|\bthis\W*$/i;
const SHORT = 10;

/** Whether a text makes sense only after the last answer, as "and in Spain?" and "which one is biggest" do. */
export function leansOnLast(text: string): boolean {
  const { length } = text.trim().split(/\s+/);
  return (
    length <= SHORT && (CARRIES_ON.test(text) || POINTS_BACK.test(text) || (length < 3 && /\?$/.test(text)))
  );
}
