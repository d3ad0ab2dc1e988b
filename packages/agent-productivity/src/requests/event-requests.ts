import { capitalised } from '../wording.js';
import { topicOf } from './words.js';

const CALENDAR_WORDS = `calendar agenda schedule scheduled diary planner event appointment meeting plan planned happening doing
  booked day time date upcoming coming next like looking many much else other thing stuff set read open view display pull bring
  detail info information more today busy free lined ahead start begin end take place everything entry named called titled
  now current currently remind reminder pending over go run through attend supposed one left still then instead activity again confirm put engagement commitment
  see seeing visit hour long soon until till finish address location first last due held exactly got having meant actually anywhere somewhere
  whether either getting clash clashes conflict us they she he big plate store tap deck quick rundown overview week sleep cancelled canceled yet`;

/** The words that tell which event is meant. */
export const eventTopic = (text: string, more = ''): string | undefined =>
  topicOf(text, `${CALENDAR_WORDS} ${more}`);

const ON_CALENDAR =
  /\b(?:(?:to|on|in|into|onto) )?(?:my|the|our) (?:\w+ )?(?:calendar|schedule|diary|agenda|planner)\b|\b(?:to|on|in) calendar\b/gi;
const ADDING =
  /^(?:(?:make a note|add|put|create|make|schedule|book|set|arrange|plan|mark|block|pencil|squeeze|stick|pop|enter|insert|save|note|organi[sz]e|reserve|slot|chuck|throw|write|(?:i|we)(?:'?ve| have)? got|(?:i|we) have|got|there is|there's|new|fix|i'?m|i am|we'?re)\b(?: (?:the date for|up|in|down|out|off|me|us|that|going to|having)\b)*\s*)+/i;

/** The title and place in what is left of a request once its times are out. */
export function readTitle(rest: string): { title?: string; location?: string } {
  const quoted = /"([^"]+)"/.exec(rest)?.[1];
  const plain = rest
    .replace(/"[^"]+"/, '')
    .replace(ON_CALENDAR, ' ')
    .replace(/, (?:so )?block(?: (?:it|that|the|out|off))*\s*$/i, '')
    .replace(
      / ?,? (?:and |so |please )?(?:can you )?(?:add|put|save|stick|pop|book|pencil) (?:it|that)(?: in| down)?\s*$/i,
      '',
    )
    .replace(/\s+/g, ' ')
    .replace(/(?: ?,)+ ?$/, '')
    .trim();
  const [, before = plain, location] =
    /^(.*?),? (?:at|location:?|in(?= (?:the )?(?:\w+ )?room)) (.+)$/i.exec(plain) ?? [];
  const title = before
    .replace(ADDING, '')
    .replace(/^(?:(?:an?|the|my|this|it|new|some|recurring|repeating|calendar)\b\s*)+/i, '')
    .replace(/^.*?\b(?:called|named|titled|entitled|labell?ed)\s+/i, '')
    .replace(
      /^(?:(?:event|entry|reminder|time)\b(?! with)|appointment(?= for| to|:))[:,]?\s*(?:(?:for|about|of|to|that)\b\s*)?/i,
      '',
    )
    .replace(
      /^(?:(?:as|for|an?|the|my)\b\s*|[:,-]\s*)+|(?:\s+(?:on|at|for|from|to|and|is|in|then|the|this|as an? event)|\s*[,:-])+$/gi,
      '',
    )
    .trim();
  return { title: quoted ?? (capitalised(title) || undefined), location };
}
