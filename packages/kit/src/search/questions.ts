const LEAD_IN =
  /^(?:(?:and|but|so|ok|okay|hey|baton|please|also|then|(?:can|could) you|do you know)\b[\s,]*)+/i;
const ASKING =
  /^(?:(?:in|on|at|by|for|from|to|of|with|during) )?(?:(?:what|who|when|where|how)(?:['’]?s)?|which|whom|whose|why|is|are|was|were|does|did|(?:can|could|do|will|would|should|may|must|am|has)(?! (?:you|not|it|that|the)\b)|explain|define|describe|tell me (?:about|what|who|when|where|why|how))\b/i;

/** The sentence or clause of a message that asks something, if one does. "Could you play…?" is a command. */
export function questionIn(text: string): string | undefined {
  const message = text.trim();
  const clauses = [message, ...message.slice(0, 500).split(/(?<=[,:;.!?]) +/)];
  const asking = clauses.findLast((clause) => ASKING.test(clause.replace(LEAD_IN, '')));
  const isPolite = /^(?:please\b|(?:can|could|would|will) you\b)/i.test(message);
  return asking ?? (!isPolite && message.endsWith('?') ? message : undefined);
}

/** Whether a question is worded as a follow-up: "and the deposit?", "when did she die?". */
export function leansOnEarlier(text: string): boolean {
  const words = text.trim().split(/\s+/);
  if (/^(?:and|also|(?:what|how) about|what else)\b/i.test(words.join(' '))) return true;
  const at = words.findIndex((word) =>
    /^(?:he|she|it|they|him|her|them|his|its|their|this|these|those|that)\W*$/i.test(word),
  );
  // In "Is Oslo known for its fjord?" the pronoun has its name in the question itself.
  return (
    at >= 0 && at < 6 && words.length <= 12 && !words.slice(1, at).some((word) => /^\p{Lu}./u.test(word))
  );
}
