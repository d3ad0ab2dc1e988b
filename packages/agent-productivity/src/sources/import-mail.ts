import type { ImportReport, Scope } from '@baton/kit';
import { readText } from '@baton/kit/tables';
import { BatonError } from '@baton/state-contracts';
import { type Mail, mailbox } from '@baton/state-contracts/productivity';
import { learnContacts } from './address-book.js';
import { digest } from './calendar.js';
import { readMail } from './read-mail.js';

const BATCH = 200;
// A separator has a time in it and a header after it, so that "From here on…" in a body does not start a message.
const SEPARATOR = /^From (?:[^\r\n]{0,300}\d:\d\d[^\r\n]{0,60}|\S* ?)\r?\n(?=>?[!-9;-~]+:|>From )/gm;

/** The messages of an mbox file, or the one of an .eml file, with the line that each starts on. */
function* messagesIn(bytes: Uint8Array, isSingle: boolean): Generator<{ source: Buffer; line: number }> {
  // Each part names its own charset, so the bytes stay as they are. Only a byte order mark speaks for the whole file.
  const hasMark = [0xef, 0xfe, 0xff].includes(bytes[0] ?? 0);
  const whole = Buffer.from(hasMark ? Buffer.from(readText(bytes)) : bytes).toString('latin1');
  const text = (whole.includes('\n') ? whole : whole.replaceAll('\r', '\n')).trimStart();
  const all = text.startsWith('From ') ? [...text.matchAll(SEPARATOR)] : [];
  const starts = isSingle ? all.filter(({ index }) => index === 0) : all;
  if (starts[0]?.index !== 0)
    yield { source: Buffer.from(text.slice(0, starts[0]?.index), 'latin1'), line: 1 };
  let line = 1;
  for (const [at, { index, 0: separator }] of starts.entries()) {
    const message = text.slice(index + separator.length, starts[at + 1]?.index);
    yield { source: Buffer.from(message.replace(/^>(>*From )/gm, '$1'), 'latin1'), line };
    line += message.split('\n').length;
  }
}

/** Imports mail, and learns contacts from it. */
export async function importMail(name: string, bytes: Uint8Array, scope: Scope): Promise<ImportReport> {
  const skipped: { line: number; reason: string }[] = [];
  const batch = new Map<string, Mail>();
  let [read, imported] = [0, 0];
  const store = async (): Promise<void> => {
    const { created } = await scope
      .records(mailbox)
      .update(batch.keys(), (current, key) => current ?? batch.get(key));
    await learnContacts(
      scope,
      [...batch.values()].flatMap(({ from, to, cc }) => [from, ...to, ...cc]),
    );
    imported += created.length;
    batch.clear();
    scope.progress(`Importing ${name}: ${read} messages`);
  };
  for (const { source, line } of messagesIn(bytes, /\.eml$/i.test(name))) {
    const mail = await readMail(source).catch((error: Error) => error.message);
    if (typeof mail !== 'object') {
      skipped.push({ line, reason: mail ?? 'It has no mail headers, such as From or Subject.' });
      continue;
    }
    // Some senders reuse a Message-ID, so it does not tell messages apart on its own.
    const id = digest(
      JSON.stringify([mail.messageId, mail.from.address, mail.date, mail.subject, mail.text]),
    );
    batch.set(id, { ...mail, id });
    read += 1;
    if (batch.size >= BATCH) await store();
  }
  if (read === 0) {
    throw new BatonError(
      'invalid_mail',
      `The file is not a calendar or mail. ${skipped[0]?.reason ?? ''}`.trim(),
      {
        hint: 'Export a calendar as .ics, and mail as .eml or .mbox.',
      },
    );
  }
  if (batch.size > 0) await store();
  return { imported, duplicates: read - imported, skipped };
}
