import { anyOf, POSITION } from './words.js';

// Each of these takes a tidied request. A group in a pattern holds the person or the thing that is asked about.

const WHO = "(?!(?:i|you|we|there|it|any\\w+|some\\w+)\\b)((?:my |the )?[\\p{L}.'-]+(?: [\\p{L}'-]+){0,2}?)";
const MAIL = '(?:e?mails?|messages?|inbox)';
const pattern = (phrases: string): RegExp => new RegExp(anyOf(phrases), 'iu');

/** What is searched for can be anything, and must not draw the request to another action. */
export const SEARCHES = pattern(`^(?:search|look|check|go)(?: in| through)? (?:my |the )?${MAIL}
  |^(?:(?:find|show|list|any|search for|look for|pull up|got|is there|are there|was there|(?:do|did|have) i (?:have|get|got|had|received?))(?: me)?(?: (?:all|any|an?|the|that|my|new|unread))* )(?:e?mails?|messages?)\\b(?! address)
  |^(?:(?:new|unread) )?(?:emails|e?mail(?= from)) |^(?:what|any|is there)[\\w' ]{0,30} in (?:my|the) (?:inbox|e?mails?)\\b|^who(?:'s| has)? (?:e?mailed|wrote|written)(?: to)? me
  |^(?:did|has|have) (?!i\\b|you\\b)(?:\\S+ ){1,4}(?:(?:write|written|wrote|got(?:ten)? back|get back|repl(?:y|ied)) to|e?mail(?:ed)?|messaged?) me\\b`);

export const NEWS_FROM =
  pattern(`^(?:what(?:'?s| is) (?:the latest|new)|(?:is there |was there )?any(?:thing)?(?: \\w+){0,2}?|(?:have|did) (?:i|we) (?:heard?|get|got|had|received?)(?: \\w+){0,3}?) from ${WHO}(?: (?:about|yet|today|lately|recently|this|on)\\b.*)?$
  |^(?:show|find|list|get|pull up)(?: me)? (?:everything|anything|all|stuff|(?:the )?mail) from ${WHO}$
  |^(?:did|has|have) (?:the|my|an?|anything) (?:\\S+ ){0,2}from ${WHO} (?:come|arrive)
  |^(?:did|has|have) ${WHO} (?:ever )?(?:repl|respond|answer|writ|e?mail|sen[dt]|g[eo]t(?:ten)? (?:back|in touch)|been in touch)`);

export const WHAT_THEY_SAID =
  pattern(`^(?:(?:what(?: \\w+)?|when|where|how much) (?:did|does|has|was|is)|what'?s|has(?= \\S+ said)|did(?= \\S+ say)) ${WHO}(?: (?:say|said|think|want|writ|wrote|ask|need|send|sent|tell|(?<!'s )e?mail(?! address|$))|'?s (?:\\w+ )?(?:e?mail|message) (?:say|about))
  |^(?:read|open|show)(?: me)? (?:what ${WHO} (?:wrote|sent|said)|(\\S+?)'?s(?: \\w+)?(?: e?mail| message)|(?:the|that) (?:\\w+ )?(?:e?mail|message) from (.+))`);

export const READS_LATEST =
  /^(?:read|open|show|what(?:'?s| is| was| does))(?: me| out)? (?:my|the) (?:latest|last|newest|most recent) (?:e?mail|message)\b/i;
export const DELIVERY =
  /^(?:when|where)(?:'?s| is| will| does) (?:my|the) (parcel|package|order|delivery)\b/i;
export const WORD_ON =
  /^(?:any (?:word|news|updates?)|(?:have|did) (?:i|we) (?:heard?|get|got|had)(?: back| anything)+) (?:on|about) (?:the|my|our) (.{1,40})$/i;
export const NARROWS =
  /^(?:and|what about|how about|any|anything|only|just)(?: the ones?| any(?:thing)?)? (?:from \S+(?: \S+){0,2}|unread(?: ones)?)$/i;
export const MORE = /^(?:and |show |show me |any )?(?:more|older(?: ones)?|next page|the rest)$/i;

/** After mail was listed. */
export const OPENS =
  pattern(`^(?:(?:and|read|open|show)(?: me| out)? )?(?:${POSITION}|(?:the )?next(?: one)?)$
  |^(?:read|open|show)(?: me)? (?:it|that(?: one)?|\\d\\d?|\\S+'s(?: one)?|the (?:\\S+ ){1,2}one)(?: out| to me| for me| up| in full)*$|^(?:(?:read|open|show)(?: me)? |what(?:'?s| is) )?the one (?:from|about) .+$
  |^what(?:'?s| does| did) (?:it|that|he|she|they|${POSITION}|the \\S+ one|\\S+'s(?: one)?) (?:say|want|need|about|write)`);

export const REPLIES =
  /^(?:(?:send|write|draft) an? (?:quick )?(?:reply|response)|reply|respond|write back|get back to|(?:e?mail|message|write(?: to)?) \S+ back|forward|fwd)\b/i;
/** These answer the mail that was just shown. */
export const ANSWERS =
  /^(?:answer|(?:\w+ ){1,2}and (?:say|tell (?:him|her|them))|(?:tell|ask|thank) (?:him|her|them)|let (?:him|her|them) know|say (?:yes|no|thanks|thank you|that|i))\b/i;

export const WRITES =
  pattern(`^(?:e?mail (?:\\S+@\\S+|(?!from|about|me\\b|address)(?:\\S+ ){1,3}(?:saying|that|to (?:say|ask|tell|let)|and (?:say|ask|tell|let)|asking)\\b)
  |(?:send|write|draft|compose|shoot|drop|fire off|ping) (?:\\S+ ){0,3}?(?:an? )?(?:new |quick |short )?e?mail\\b(?! from)|(?:write|e?mail|mail) to \\S+)`);
/** Writes to someone, if that is a contact. */
export const ADDRESSES = pattern(
  `^(?:tell|ask|let|message|text|e?mail|mail|ping|thank|write(?: to)?|send(?: an? (?:quick )?(?:message|note) to)?|shoot|drop) (?!(?:me|us|it|them|the|an?)\\b)(my \\S+|[\\p{L}.@'-]+)`,
);

export const hasMailVerb = (said: string): boolean =>
  /\b(?:e?mail|send|draft|compose|dictate)\b|^(?:write|message|text|tell|ask|let|ping|thank|shoot|drop|contact|forward|invite|notify|inform) (?!me\b|us\b)/i.test(
    said,
  );
