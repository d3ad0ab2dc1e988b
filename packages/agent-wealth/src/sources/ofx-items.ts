import { BatonError } from '@baton/state-contracts';
import { Parser } from 'htmlparser2';

/** One aggregate of interest, with every value below it by tag. */
export interface Item {
  tag: string;
  line: number;
  values: Record<string, string>;
  /** The values of the statement that it is in. */
  statement: Record<string, string>;
}

const ITEM =
  /^(?:(?:BUY|SELL|POS)(?:DEBT|MF|OPT|OTHER|STOCK)|INCOME|REINVEST|TRANSFER|SPLIT|INVEXPENSE|MARGININTEREST|RETOFCAP|INVBANKTRAN|CLOSUREOPT|JRNLFUND|JRNLSEC|SECINFO)$/;

/** The transactions, positions and securities of an OFX file, in order. */
export function itemsOf(text: string): Item[] {
  if (!/<INVSTMTRS>/i.test(text)) {
    throw new BatonError('unsupported_file', 'This OFX file holds no investment statement.', {
      hint: 'Export the investment account, not a bank or card account.',
    });
  }
  if (!/<\/INVSTMTRS>/i.test(text))
    throw new BatonError('unsupported_file', 'This OFX file is cut short.', { hint: 'Download it again.' });
  const items: Item[] = [];
  let statement: Record<string, string> = {};
  let item: Item | undefined;
  let target: { values: Record<string, string>; tag: string } | undefined;
  let [line, counted] = [1, 0];
  const parser: Parser = new Parser(
    {
      onopentagname(name) {
        const tag = name.toUpperCase();
        if (tag === 'INVSTMTRS') statement = {};
        if (!item && ITEM.test(tag)) {
          for (; counted < parser.startIndex; counted++) if (text[counted] === '\n') line++;
          item = { tag, line, values: {}, statement };
          items.push(item);
        }
        const values = item?.values ?? statement;
        target = tag in values ? undefined : { values, tag };
        if (target) values[tag] = '';
      },
      ontext(piece) {
        if (target) target.values[target.tag] += piece;
      },
      onclosetag(name) {
        target = undefined;
        if (name.toUpperCase() === item?.tag) item = undefined;
      },
    },
    { xmlMode: true },
  );
  parser.end(text);
  for (const values of new Set(items.flatMap((each) => [each.values, each.statement]))) {
    for (const [tag, value] of Object.entries(values)) values[tag] = value.trim();
  }
  return items;
}
