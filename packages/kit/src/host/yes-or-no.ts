const YES =
  'y|yes|yeah|yea|yep|yup|sure|ok|okay|approved?|i approve|confirm(?:ed)?|(?:yes|yeah|yep|ok) go on|al(?:l )?right|go ahead|go for it|proceed|please do|do (?:it|that)|(?:sounds|looks) (?:good|great|right|fine)|that(?:s| is) (?:right|fine|correct|good)|correct|absolutely|of course';
const NO =
  'n|no|nope|nah|reject(?:ed)?|decline|(?:cancel|stop|abort|skip|forget|leave|drop|scrap)(?: (?:it|that))?|never ?mind|not now|no way|(?:dont|do not)(?: (?:do|send|save|book|add|record))?(?: (?:it|that|them))?';
const COURTESY = /\b(?:please(?! do)|hm+|pls|plz|thanks|thank you|actually|then)\b/g;

const only = (phrases: string): RegExp => new RegExp(`^(?:(?:${phrases}) )+$`);
const [ALL_YES, ALL_NO] = [only(YES), only(NO)];

/**
 * True for a clear yes and false for a clear no. "Yes, but…" and "yes?" are neither. "Send it" is a yes only to a
 * question that opens with "Send": said of a mail, "save it" means something else.
 */
export function readYesOrNo(
  text: string,
  questions: readonly { question: string }[] = [],
): boolean | undefined {
  if (text.length > 60) return undefined;
  const words = text
    .toLowerCase()
    .replace(/['’]/g, '')
    .replace(COURTESY, ' ')
    .split(/[\s,.!-]+/)
    .filter(Boolean);
  const verbs = questions.map(({ question }) => /^\p{L}+/u.exec(question.toLowerCase())?.[0]);
  const said = `${words.join(' ')} `.replace(/(\S+) (?:it|that|them) /, (phrase, verb: string) =>
    verbs.includes(verb) ? 'do it ' : phrase,
  );
  return ALL_YES.test(said) ? true : ALL_NO.test(said) ? false : undefined;
}
