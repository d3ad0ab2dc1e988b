import { isKindOfDocument } from './names.js';

const KINDS = '(?:documents?|docs?|files?|pdfs?|papers?|paperwork|notes|manuals?|library)';
const MINE = `(?:^(?:which|what) (?:one of the )?(?:documents?|docs?|files?|pdfs?)(?= (?:\\w+s|have|mention|talk|say|cover|contain) \\S)|(?<=^(?:search|grep|check|in) )(?:documents|docs|files|pdfs)|(?:all |any )?(?:of )?(?:my|our) (?:own |imported |uploaded |saved )?${KINDS}|the (?:imported |uploaded )?(?:documents|docs|pdfs)(?: (?:that )?i (?:have )?(?:imported|uploaded|added))?)`;

const IN_MY_DOCUMENTS = new RegExp(
  `(?:\\b(?:in|from|according to|based on|using|across|among|through|within|per) )?\\b${MINE}\\b[,:]?`,
  'i',
);
const FILE_NAME = /[^\s"'“‘,]+\.(?:pdf|docx|md|markdown|x?html?|txt|rst)\b/i;
const ASKING_AROUND =
  /^(?:(?:please|and|also|can you|could you|tell me|check|ask|look(?:ing)? up|look|search|find out|find|grep|show me|for|whether|if|(?:what|where) (?:do|does|did)(?= +(?:say|mention|talk))|(?:do|does|is there anything|anything|which(?: one)?(?: of)?)(?= +(?:say|mention|talk|about|cover|contain|has|have))|says?|mentions?|talks?|contains?|has|covers?|anything|(?:every|all|any) (?:mentions?|passages?|references?)|passages|about|of|to)\b[\s,:]*)+/i;

/** Each captures a phrase that may name a document; the rest of the text is the question. */
const NAMING = [
  /^(?:in|from|under|(?:as )?per|going by|according to|based on|using) ([^,:?]{1,80}?)(?:[,:]|(?= (?:wh|how\b)))/i,
  /^(?:check|look (?:in|at|through)|search) ([^,:?]{1,80}?)(?:[,:]| and tell me| to see|(?= (?:wh|how\b|if\b)))/i,
  /^(?:what|where) (?:does|do|did) (.{1,80}?) (?:say|state|mention|talk)\b/i,
  /\bdoes ((?:the|my|our) [^,?]{1,60}?) say\b/i,
  /^what says (\S+ \S+(?: \S+)??)(?= about| if| on)/i,
  /^does (.{1,80}?) (?:say|mention|cover)\b/i,
  /^(?:search|check|look in|look through|ask) (.{1,80}?) (?:for|about)\b/i,
  /\b(?:according to|in|from|under|(?<=section |part |clause )of) ((?:the|my|our|this|that) (?:(?! in | from )[^,?]){1,60})[?.]?$/i,
];

/** "On my car insurance" names a document, where "on the dog" is only a topic. */
const ON_A_PAPER = / (?:on|for) ((?:the|my|our) (?:\S+ ){0,2}(\p{L}+))(?=[?.]?$)/iu;

/** "…, check my docs" says where to look, after it asks. */
const AFTERTHOUGHT =
  /[,.?] +((?:check|look (?:in|at)|see|(?:it['’]?s|it is|it should be) in|going by|according to) [^,.?]{1,60})[.?]*$/i;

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
  const [afterthought = '', place = ''] = AFTERTHOUGHT.exec(text) ?? [];
  const named = /\b(?:my|the|our|their) .+?(?= somewhere|$)/i.exec(place)?.[0] ?? '';
  if (named && (mentionsLibrary(named) || isDocument(named))) {
    const question = text.slice(0, -afterthought.length);
    return mentionsLibrary(named) ? { question, everywhere: true } : { question, document: named };
  }
  const bare = (rest: string): string =>
    rest
      .trim()
      .replace(ASKING_AROUND, '')
      .replace(/ (?:section|part|clause)\s*$/i, '')
      .replace(/ +/g, ' ')
      .replace(/,? (?=[?.]$)/, '')
      .trim();
  for (const pattern of NAMING) {
    const [whole, phrase = ''] = pattern.exec(text) ?? [];
    if (whole && !mentionsLibrary(phrase) && isDocument(phrase)) {
      return { question: bare(text.replace(whole, ' ')), document: phrase };
    }
  }
  const [onPaper = '', paper = '', kind = ''] = ON_A_PAPER.exec(text) ?? [];
  if (isKindOfDocument(kind) && !mentionsLibrary(paper) && isDocument(paper)) {
    return { question: bare(text.replace(onPaper, '')), document: paper };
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
