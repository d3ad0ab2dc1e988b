const KINDS = '(?:documents?|docs?|files?|pdfs?|papers?|notes|manuals?|library)';
const MINE = `(?:(?:all |any )?(?:of )?(?:my|our) (?:own |imported |uploaded |saved )?${KINDS}|the (?:imported |uploaded )?(?:documents|docs|pdfs)(?: (?:that )?i (?:have )?(?:imported|uploaded|added))?)`;

const IN_MY_DOCUMENTS = new RegExp(
  `(?:\\b(?:in|from|according to|based on|using|across|among|through|within|per) )?\\b${MINE}\\b[,:]?`,
  'i',
);
const FILE_NAME = /[^\s"'“‘,]+\.(?:pdf|docx|md|markdown|x?html?|txt|rst)\b/i;
const ASKING_AROUND =
  /^(?:(?:please|and|also|can you|could you|tell me|check|ask|look up|look|search|serch|seach|find out|find|grep|show me|for|(?:what|where) (?:do|does|did)(?= +(?:say|mention|talk))|(?:do|does|is there anything|anything|which of)(?= +(?:say|mention|talk|about|cover))|says?|mentions?|talks?|covers?|anything|(?:every|all|any) (?:mentions?|passages?|references?)|passages|about|of|to)\b[\s,:]*)+/i;

/** Each captures a phrase that may name a document; the rest of the text is the question. */
const NAMING = [
  /^(?:in|from|according to|based on|using) ([^,:?]{1,80})[,:]/i,
  /^(?:check|look (?:in|at|through)|search) ([^,:?]{1,80}?)(?:[,:]| and tell me| to see)/i,
  /^(?:what|where) (?:does|do|did) (.{1,80}?) (?:say|state|mention|talk)\b/i,
  /^does (.{1,80}?) (?:say|mention|cover)\b/i,
  /^(?:search|check|look in|look through|ask) (.{1,80}?) (?:for|about)\b/i,
  /\b(?:according to|in|from) ((?:the|my|this|that) (?:(?! in | from )[^,?]){1,60})[?.]?$/i,
];

/** Whether a message speaks of the person's documents as a whole. */
export const mentionsLibrary = (text: string): boolean => IN_MY_DOCUMENTS.test(text);

/** A document's file name in a message, if there is one and it is not part of a web address. */
export const fileNameIn = (text: string): string | undefined =>
  FILE_NAME.exec(text.slice(0, 1000).replace(/https?:\/\/\S+/g, ''))?.[0];

/** Takes a message apart into what is asked and where to look. `isDocument` says whether a phrase names one. */
export function readQuestion(
  message: string,
  isDocument: (phrase: string) => boolean,
): { question: string; document?: string; everywhere?: boolean } {
  const text = message.replace(/\s+/g, ' ').trim();
  const bare = (rest: string): string =>
    rest
      .trim()
      .replace(ASKING_AROUND, '')
      .replace(/ +/g, ' ')
      .replace(/,? (?=[?.]$)/, '')
      .trim();
  for (const pattern of NAMING) {
    const [whole, phrase = ''] = pattern.exec(text) ?? [];
    if (whole && !mentionsLibrary(phrase) && isDocument(phrase)) {
      return { question: bare(text.replace(whole, ' ')), document: phrase };
    }
  }
  const file = fileNameIn(text);
  if (file && (isDocument(file) || NAMING.some((pattern) => pattern.exec(text)?.[1] === file))) {
    return { question: bare(text.replace(file, ' ')), document: file };
  }
  if (mentionsLibrary(text)) return { question: bare(text.replace(IN_MY_DOCUMENTS, ' ')), everywhere: true };
  return {
    question: text.replace(
      /^what (?:else )?does (?:it|th(?:e|is|at) (?:document|file|pdf)) say about/i,
      'what about',
    ),
  };
}
