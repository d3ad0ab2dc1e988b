/** Wording that points to an action. */
export interface Topic {
  readonly action: string;
  readonly words: RegExp;
  /**
   * What else it takes to be certain. `nothing`: the words suffice. `plain`: no word of the message is foreign to
   * money. By default, the message must also name a security or investing, or follow an answer of this agent.
   */
  readonly needs?: 'nothing' | 'plain';
  /** `statement` leaves out questions; `period` holds only when the message names a first day. */
  readonly only?: 'statement' | 'period';
}

const topic = (action: string, phrases: string, rest: Pick<Topic, 'needs' | 'only'> = {}): Topic => ({
  action,
  words: new RegExp(`(?<![a-z])(?:${phrases.replace(/\n\s*/g, '')})(?![a-z])`),
  ...rest,
});
const ALONE = { needs: 'nothing' } as const;
const PLAIN = { needs: 'plain' } as const;
const TOLD = { only: 'statement' } as const;

const I = '(?:i|we|ive|weve)';
const GAP = '.{0,50}';
const WISH = `^(?:(?:${I} (?:want|need|would like)|id like|lets|go ahead and|go(?: and)?|time)(?: to)? )?`;
const SUM = '(?:[$€£] ?\\d[\\d,.]*k?|\\d[\\d,.]*k? ?(?:dollars|bucks|euros|pounds|quid|usd|eur|gbp))';
const AT_PRICE = `${GAP}(?:\\bat|@|\\bfor) ?[$€£]?\\d`;
const UP_OR_DOWN = `(?:am i|are we|im|i am|is (?:my |our |it ?)[\\w ]{0,20}|are (?:my|our) \\w+) ?(?:still |actually )?(?:up|down|ahead|behind|underwater|winning|in the (?:red|black|green))
  |(?:ma[dk]e|making|los[et]|losing|earn(?:ed)?|gain(?:ed)?) (?:any |some |much )?money|(?:much|what) (?:money )?(?:(?:have|did) )?${I} (?:have )?(?:ma[dk]e|los[et]|gain(?:ed)?)`;

export const PAYMENT = new RegExp(
  `${WISH}(?:(?:transfer|send|wire|move|pay|withdraw|deposit|venmo)(?: \\w+){0,2} (?:${SUM}|money|cash|funds)|(?:transfer|move|withdraw|deposit) \\d[\\d,.]* (?:to|from|into) (?:my |our )?(?:savings|checking|bank|broker)|(?:wire|venmo|transfer) \\d[\\d,.]* to|pay (?:off )?(?:my|the|our) (?:\\w+ )?(?:bills?|rent|card|mortgage))`,
);
export const BANK =
  /\b(?:bank|checking|savings|current|card) (?:account )?balance\b|\bhow much .{0,25}\bin (?:my|the|our) (?:bank|checking|savings)\b/;
export const ADVICE = new RegExp(
  `\\bshould ${I} (?:buy|sell|hold|keep|invest|dump|get)\\b|\\bgood (?:buy|time to (?:buy|sell))\\b|\\bworth (?:buying|selling|keeping)\\b|\\b(?:stock|investment) (?:tips?|advice)\\b`,
);

/** In order: the first that fits a message decides, so the narrower wording comes first. */
export const TOPICS: readonly Topic[] = [
  topic('sample', '(?:sample|demo|example) (?:portfolio|investments|holdings|stocks)', ALONE),
  topic('base-currency', '(?:base|reporting|home|default|main) currency', ALONE),
  topic(
    'rebalance',
    `re-?balanc\\w+|(?:reach|hit|meet|get to|(?:far|off|away|drifted)${GAP}) (?:my|our|the) target(?:s| allocation| weights)`,
    ALONE,
  ),
  topic('base-currency', '(?:always|from now on)\\b.*\\b(?:report|show|totals)\\b.*\\bin'),
  topic(
    'rebalance',
    `(?:over|under)-?weight|(?:in|out of|off) balance|(?:on|off) target|drift\\w*|(?:get to|reach|buy or sell)${GAP}\\d ?%|\\d${GAP} to invest|where (?:should|do) ${I} (?:put|invest)`,
  ),
  topic('targets', 'target (?:allocation|weight|mix|split|percentage)s?|(?:my|our|portfolio) targets', ALONE),
  topic(
    'targets',
    `targets?|\\d+ ?(?:%|percent)${GAP}(?:\\d ?(?:%|percent)|the rest)|\\d\\d/\\d\\d(?!/)|(?:third|quarter) each|equal(?:ly| weights?| parts)|evenly|half ${GAP} half`,
    TOLD,
  ),
  topic(
    'remove',
    `(?<=^|[,.] |need to |want to )(?:undo|delete|remove|erase|wipe|clear|scrap|cancel|take (?:it|that) (?:out|back|off))`,
  ),
  topic('export', '^export\\b.*\\b(?:csv|spreadsheet|excel)', PLAIN),
  topic('holdings', `much (?:would|will|could) ${I} get|(?:stock|investment|share)s? (?:summary|overview)`),
  topic('export', 'export|download|back ?up|csv|spreadsheet|excel'),
  topic(
    'set-price',
    `^record ${GAP}(?:rate|price) of|^(?:set|update|change|mark)\\b${GAP}\\b(?:price|rate|at|to)\\b${GAP}\\d|(?:is|are) (?:now |currently )?(?:(?:trading )?at |worth )?[$€£]?\\d[\\d,.]*`,
    TOLD,
  ),
  { action: 'limits', words: PAYMENT, ...ALONE },
  { action: 'limits', words: BANK, ...ALONE },
  { action: 'limits', words: ADVICE },
  topic(
    'limits',
    `${WISH}(?:buy|sell|purchase|short|dump|invest|cash out|liquidate|get rid of|get me \\d+|order \\d+)(?!${AT_PRICE})
    |${WISH}(?:place|put in|execute|make) (?:an? |the )?(?:\\w+ )?(?:order|trade)s?|(?:can|do) you (?:trade|buy|sell)`,
  ),
  topic(
    'record',
    `^(?:record|log|enter|note|add(?= ${GAP}(?:\\d|trade|transaction|shares|purchase|sale|dividend|portfolio)))|(?:bought|sold|purchased|grabbed|(?:picked|snapped) up|dumped|offloaded|unloaded|trimmed|added|got rid of|cashed out)(?! (?:in|last|this|since)\\b)
    |(?:buy|sell|got|received|deposited|withdrew|invested|put|charged(?: me)?|paid(?: me| us)?) (?:an? |another )?[$€£]?\\d[\\d,.]*k?|div(?:idend)?s?\\b${GAP}(?:${SUM}|\\d\\.\\d\\d)|(?:${SUM}|\\d\\.\\d\\d)${GAP}\\bdiv(?:idend)?s?|\\d \\S+(?: shares)? (?:at|@) ?[$€£]?\\d[\\d.]*(?! ?(?:am|pm|:))|\\d+[ -]?(?:for|:)[ -]?\\d+ (?:stock )?split|split \\d+`,
    TOLD,
  ),
  topic(
    'income',
    'div(?:idend|vy|vie)?s?|(?:broker\\w*|trading) (?:fees?|costs|charges)|commissions?',
    PLAIN,
  ),
  topic(
    'income',
    `(?:paid|pay|spent|spend|charged) (?:\\w+ ){0,2}fees|fees (?:have|did) ${I}|(?:total|my) fees`,
    PLAIN,
  ),
  topic(
    'income',
    'fees?|charge[sd]?|interest|payouts?|distributions?|income|withh[oe]ld\\w*|(?:pays?|paid|paying) (?:me|us|out|(?:the )?(?:most|best))|yield',
  ),
  topic(
    'ranking',
    '(?:best|worst|top)[ -]perform\\w+|winners|losers|(?:my|our|any) losses\\W*$|biggest (?:winner|loser|gain|loss)|any(?:thing)? in the (?:red|green)|am i (?:up|down) on anything',
    PLAIN,
  ),
  topic(
    'ranking',
    `best|worst|winner|loser|(?:up|down|lost|losing) (?:money )?on (?:any|anything)|strongest|weakest|rank\\w*|(?:most|least) profit\\w*|(?:highest|lowest) (?:return|gain)s?|(?:made|making|lost|losing|gained|grown|up|down|dropped)${GAP} (?:most|least)
    |(?:which|what|any|anything)(?: \\w+){0,4} (?:(?:is|are|am i) (?:up|down|losing|making)|losing|lost money|in the (?:red|green)|underwater|dragging|doing (?:well|badly))`,
  ),
  topic(
    'gains',
    `(?:ma[dk]e|los[et]|profit|gain|earn)\\b${GAP}\\b(?:sold|selling|sales?)|taxable|(?:owe|for|my) ${GAP}tax(?:es)?|tax(?:es)? (?:will|do|on|bill|return)`,
  ),
  topic(
    'transactions',
    `when (?:did |was it |have )?${I}|(?:what|which) (?:day|date|month|year) did|how long (?:have|ago)|(?:biggest|largest|first|last|latest|recent) (?:\\d+ )?(?:trade|purchase|sale|buy|thing|stock(?! price))s?
    |(?:what|how much) did ${I} (?:sell|get for)|(?:what )?price did ${I} sell`,
  ),
  topic(
    'allocation',
    `diversif(?:ied|ication)|eggs in one basket|over-?exposed|allocated|breakdown|percentages|asset (?:mix|allocation)|(?:biggest|largest|smallest) (?:holding|position)s?`,
    PLAIN,
  ),
  topic(
    'allocation',
    `allocat\\w+|split|divided|spread|distributed|br[eo]\\w+ ?down|break ${GAP}down|made up|make ?up|composition|mix|pie|percent(?:age)?s?(?! (?:gain|return|up|down))|proportions?|portion|fraction|weight(?:s|ings?)?
    |concentrat\\w+|risky?|by (?:size|value)|expos(?:ed|ure)|too (?:much|heavy|many)|balanced|biggest|largest|smallest|top (?:\\d+ )?(?:holding|position)s?|(?:the )?(?:most|least)(?! recent)|how much of (?:my|our|it|that) (?:portfolio|money|is)|vs bonds|versus bonds`,
  ),
  topic(
    'cost',
    `cost basis|(?:average|avg|purchase|buy|buying|entry) (?:cost|price)|break[ -]?even|${I} (?:originally |have )?(?:pay|paid|spen[dt]|put in(?:to)?)|cost (?:me|us)|did ${GAP}cost|my cost|^(?:and )?(?:for how much|at what price)|how much (?:was it|were they|were those)|(?:amount|total) (?:spent|invested)
    |(?:price|much) did ${I} (?:buy|get (?:in|them|it))|did ${I} (?:buy|get) ${GAP}(?:at|for)\\W*$|much (?:money )?(?:have|did) ${I} invest(?:ed)?`,
  ),
  topic('gains', `(?:up|down|gained|risen|fallen|dropped) since ${I} (?:bought|got)`),
  topic('gains', '(?:un-?)?reali[sz]ed|capital (?:gain|loss)(?:e?s)?|p&l|pnl', PLAIN),
  topic('performance', `(?:percent(?:age)?|%) (?:am i|are we) (?:up|down)`, PLAIN),
  topic('performance', UP_OR_DOWN, { ...PLAIN, only: 'period' }),
  topic('gains', `${UP_OR_DOWN}|(?:my|our|total|any|a) (?:gains?|profits?|loss(?:es)?)`, PLAIN),
  topic(
    'gains',
    'gains?|profit\\w*|loss(?:es)?|(?:ma[dk]e|lost|earned) (?:on|from|off|me|us)|earn(?:ed|ings)|damage|p/l|good investment|paid off',
  ),
  topic(
    'transactions',
    `last time ${I} (?:bought|sold|traded)|^(?:(?:show|list|my|all|me) )*(?:purchases|sales|buys|sells)|(?:last|latest) \\w+ things ${I} did|(?:everything|what|all) (?:that )?${I} (?:have )?(?:bought|sold)|what (?:have|did) ${I} (?:bought|buy)|(?:have|did) ${I} (?:ever |last )?(?:sold|sell|bought|buy|trade[d]?) (?:anything|any|something)|what (?:have|did) ${I} (?:sold|sell|traded?)`,
    PLAIN,
  ),
  topic(
    'transactions',
    `transactions?|trades?|sold|bought|history|activity|purchases|buys|sells|sales|deposits|withdrawals|${I} (?:ever |have )?(?:buy|bought|sell|sold|traded|deposit(?:ed)?|withdr[ae]wn?)`,
  ),
  topic(
    'price',
    `prices?|quote|trading at|going for|(?:one|a|per) share|close at|^how much (?:is|are|does) (?!(?:my|our|all|it|that|the|those|these|in) )\\S+(?: \\S+)? (?:stock|shares?)|^wh\\w+ (?:is )?\\S+ at|(?:the|stock) market (?:doing|today)|^(?!.*\\b(?:i|my|we|our)\\b).*\\bstock (?:doing|risen|fallen|up or down|worth)`,
  ),
  topic('performance', 'compare\\w*|returns?|perform\\w*|roi|x?irr|grow[nt]?h?|grew'),
  topic(
    'gains',
    `^how(?:s| is| are) (?!(?:my|our|the) (?:portfolio|stocks|shares|invest|funds|money|hold))${GAP}doing\\W*$`,
  ),
  topic(
    'performance',
    `how(?:s|d|(?: well| badly)? (?:have|has|did|is|are)| am)\\b${GAP}\\b(?:do|doing|done|going|go|looking|far(?:ed|ing)|been|getting on|holding up)|how (?:my|our) ${GAP}(?:did|doing|done)|doing (?:ok|okay|well|alright)|(?:go|gone|went) (?:up|down)|(?:up|down)\\W*$|(?:up|down) (?:since|this|last|by|so far|today|over)|^hows (?:my|our|the)`,
  ),
  topic('holdings', `what (?:do )?${I} (?:own|hold)|how rich|what am i worth`, PLAIN),
  topic(
    'holdings',
    `how (?:many|much)|number of|(?:got|have) any|units|${I} (?:still |currently )?(?:own|hold|have|got)|worth|value|total|balance|cash|holdings?|positions?|portfolio|stake|(?:my|our) (?:\\S+ )?(?:stocks?|shares|investments?)|invested in`,
  ),
];
