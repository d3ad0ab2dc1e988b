import { setImmediate as breathe } from 'node:timers/promises';
import { BatonError } from '@baton/state-contracts';
import type { Passage } from './passages.js';
import { type Line, paragraphsOf } from './pdf-layout.js';

const MAX_CHARACTERS = 50_000_000;

interface PdfOptions {
  readonly maxPages: number;
  readonly signal: AbortSignal;
  onPage?(done: number, total: number): void;
}

/** The paragraphs of a PDF, read a page at a time. Throws `encrypted_file`, `scanned_file`, `damaged_file` or `too_large`. */
export async function readPdf(
  bytes: Uint8Array,
  options: PdfOptions,
): Promise<{ pages: number; paragraphs: Passage[] }> {
  const pages = await linesByPage(bytes, options).catch((cause: Error) => {
    if (BatonError.is(cause) || options.signal.aborted) throw cause;
    throw cause.name === 'PasswordException'
      ? new BatonError('encrypted_file', 'The PDF is encrypted with a password.', {
          hint: 'Save a copy without the password.',
        })
      : new BatonError('damaged_file', `The PDF is damaged: ${cause.message}`, {
          hint: 'Get a new copy.',
          cause,
        });
  });
  const paragraphs = paragraphsOf(pages);
  if (paragraphs.length === 0) {
    throw new BatonError('scanned_file', 'The PDF has no text, so it is probably scanned.', {
      hint: 'Run it through OCR first, for example with ocrmypdf.',
    });
  }
  return { pages: pages.length, paragraphs };
}

async function linesByPage(bytes: Uint8Array, options: PdfOptions): Promise<Line[][]> {
  const { getDocumentProxy } = await import('unpdf');
  // PDF.js takes the buffer over, so it gets a copy.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  const tooLarge = (message: string): BatonError =>
    new BatonError('too_large', message, { hint: 'Split it into smaller files.' });
  try {
    if (pdf.numPages > options.maxPages) {
      throw tooLarge(`The PDF has ${pdf.numPages} pages, and the limit is ${options.maxPages}.`);
    }
    const pages: Line[][] = [];
    let characters = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      // PDF.js only awaits promises, which would starve timers such as the one that renews a lease.
      await breathe(undefined, { signal: options.signal });
      const page = await pdf.getPage(number);
      const lines: Line[] = [];
      let line: Line | undefined;
      for (const item of (await page.getTextContent()).items) {
        if (!('str' in item)) continue;
        characters += item.str.length;
        if (line) line.text += item.str;
        else if (item.str.trim()) {
          line = { text: item.str, y: item.transform[5], size: item.height };
          lines.push(line);
        }
        if (line && item.str.trim().length > 3) line.size = Math.min(line.size, item.height);
        if (item.hasEOL) line = undefined;
      }
      if (characters > MAX_CHARACTERS)
        throw tooLarge(`The PDF has over ${MAX_CHARACTERS / 1e6} million characters.`);
      page.cleanup();
      pages.push(lines);
      options.onPage?.(number, pdf.numPages);
    }
    return pages;
  } finally {
    await pdf.loadingTask.destroy();
  }
}
