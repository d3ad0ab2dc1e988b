/** The words of questions about money, and the chatter around them. None is taken for a security's name. */
export const COMMON: ReadonlySet<string> = new Set(
  `a about account accounts across actual after again ago all allocation already also am an and annual annualised annualized any anything are as at back balance be been before
  beginning best between biggest bought breakdown broker brokerage but buy buys by can capital cash change chart check close closed closing coins come company compared
  cost costs could csv current currently date day delete deposit deposits did display dividend dividends do does doing done down during each earn earned earning earnings end entry
  etf etfs everything export far fee fees find for from fund funds gain gained gains get gets give go going gone got grow grown growth had has have held hello hey hi history hold holding
  holdings how hows i if im in income instead interest into invest invested investing investment investments irr is it its ive just know last latest ledger left let like list live
  log look looking lose losing loss losses lost made make making many market me mine money month more most much my need net now of ok okay olly on one only open or our out over overview
  own owned paid pay paying payout payouts per percent perform performance performed performer performers performing please pls portfolio position positions price priced prices profit profits
  purchase purchases quote rate realised realized receive received recent record remove return returns right sale sales same see sell selling sells share shares should show since
  so sold start stock stocks summary tax taxes tell than thanks that the their them then there these this ticker time to today total trade traded trades trading transaction
  transactions twr undo units unrealised unrealized until up us value valued want was we weighted well were what whats when where which will winners with withdrawals worst worth
  would xirr year yield you your
  assets average basis clear coupons drop dropped fall fallen getting news rise risen roi savings status update wealth
  activity actually ahead altogether amount anymore anyway apiece approximately avg bad badly behind better bottom breakeven bring brought buying charged charges combined commission
  commissions companies days dealing deposited didnt div divided divs dont dump earliest entire even ever exactly first gave good half happened havent heavy highest initially
  largest lately least little loser losers lot lowest main moment months next no not nowadays ones originally others overall owning pays percentage piece portion presently previous
  proportion profitable purchased put quick rank ranked really recently red remaining rest rid roughly sitting size smallest some something spend spent split spread stake stand still sum
  summarise summarize together wrong mistake yearly whens wheres excel spreadsheet morning afternoon evening earlier third number came remind every payment payments started different own had green long get if wants gotten very can there
  they things those though tied too top underwater versus vs way week weight weve who whole winner winning withdrawn withdrew worse years yet`.split(
    /\s+/,
  ),
);

/** Words that are seldom about anything but investing. */
export const INVESTING =
  /\b(?:portfolios?(?! (?:web)?site)|(?<!in |of |chicken |beef )stocks?|shares|invest(?:ed|ing|ments?)?|holdings?|positions|equit(?:y|ies)|securities|etfs?|(?:index|mutual|my|our) funds?|bonds|crypto\w*|div(?:idend|vy|vie)?s?|broker\w*|trades|(?:last|latest|first|that|a|biggest) trade|trading|transactions?|ledger|allocation|(?:un-?)?reali[sz]ed|capital (?:gains?|loss(?:es)?)|cost basis|net worth|nest egg|401 ?\(?k|(?:my|our) (?:roth|ira|isa|sipp)|retirement (?:money|account|savings|fund)|(?:is|are|hows) (?:my|our) money|the market|p&l|pnl|roi|x?irr)\b/;

/** Words that may be about investing. A message with none of them, and no security, is about something else. */
export const MONEY =
  /\b(?:money|cash|shares?|stocks?|funds?|worth|prices?|quote|gains?|profit\w*|loss\w*|los[et]|losers?|winners?|returns?|perform\w*|fees?|commissions?|interest|payouts?|distributions?|coupons?|staking|withh\w+|bought|sold|buy\w*|sell\w*|sales?|purchas\w+|deposit\w*|withdr\w+|trade\w*|position|assets?|wealth\w*|financ\w+|savings|rich|diversif\w+|rebalanc\w+|targets?|weights?|exposure|currenc\w+|exchange|rates?|markets?|dow|nasdaq|s&p|ftse|dax|i (?:own|hold)|up or down|undo|import\w*)\b|\d ?%|[$€£¥]/;

/** Work for another agent, even when it mentions shares. */
export const ELSEWHERE =
  /^(?:play|queue|remember|forget|schedule|book|draft|write|reply|forward|send(?! (?:me|money|\S*\d))|research|google(?! (?:stock|share))|search|summari[sz]e(?! (?:my|our) (?:portfolio|invest|stocks|holdings))|tell (?!me\b|us\b))\b|\b(?:e-?mails?|mail|inbox|remind(?! me (?:wh|how))\w*|calendar|meetings?|appointments?|to-?do|tasks?|(?:shopping|grocery|my) list|music|playlists?|songs?|tracks|documents?|docs|paperwork|pdfs?|lease|contract|agreement|policy|insurance|warranty|invoice|booking|news|https?)\b/;

/** A question about the world, as "what is a dividend" is. */
export const GENERAL =
  /^(?:what(?:s| is) an? |what are (?!my|our|the|we|i\b)\w+(?: \w+)?\W*$|who (?:is|was|owns|founded)|why (?:do|does|are) (?!i\b|my|we\b)|how (?:do|does|are|is) .{1,40} (?:work|taxed|calculated)\b|how to |define |explain (?!my|our))|\b(?:difference between|mean|meaning|stand for)\b/;

/** A message in lower case and without apostrophes, as the patterns here expect it. */
export const folded = (message: string): string => message.toLowerCase().replace(/['’]/g, '').trim();

/** The first entry of a table whose words are in the message. */
export const firstMatch = <T>(table: readonly (readonly [T, RegExp])[], message: string): T | undefined =>
  table.find(([, words]) => words.test(folded(message)))?.[0];
