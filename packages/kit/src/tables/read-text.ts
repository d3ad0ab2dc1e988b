import { isUtf8 } from 'node:buffer';
import { gunzipSync } from 'node:zlib';
import { BatonError } from '@baton/state-contracts';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

const MAX_BYTES = 200_000_000;

/** A file's text: UTF-8, or UTF-16 with a byte order mark, gzipped or not, up to 200 MB unpacked. */
export function readText(file: Uint8Array, { maxBytes = MAX_BYTES }: { maxBytes?: number } = {}): string {
  const bytes = file[0] === 0x1f && file[1] === 0x8b ? unpack(file, maxBytes) : file;
  if (bytes.length > maxBytes) throw tooLarge(maxBytes);
  const text = legacyHookDecode(bytes, 'utf-8');
  if (text.slice(0, 4096).includes('\0') || text.startsWith('%PDF-')) {
    throw new BatonError(
      'not_text',
      'The file is not plain text. It may be a workbook, a PDF or an archive.',
      {
        hint: 'Unpack it, or save it as CSV in UTF-8.',
      },
    );
  }
  if (text.includes('\uFFFD') && !isUtf8(bytes)) {
    const line = text.slice(0, text.indexOf('\uFFFD')).split('\n').length;
    throw new BatonError(
      'not_text',
      `Line ${line} is not UTF-8, and the file does not say which encoding it has.`,
      {
        hint: 'Save it as UTF-8. In Excel that is "CSV UTF-8".',
      },
    );
  }
  return text;
}

function unpack(file: Uint8Array, maxBytes: number): Uint8Array {
  try {
    return gunzipSync(file, { maxOutputLength: maxBytes });
  } catch (cause) {
    if ((cause as { code?: string }).code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(maxBytes);
    throw new BatonError('not_text', 'The gzip file is damaged or cut short.', {
      hint: 'Fetch it again.',
      cause,
    });
  }
}

const tooLarge = (maxBytes: number): BatonError =>
  new BatonError('too_large', `The file is larger than ${maxBytes / 1e6} MB.`, {
    hint: 'Split it into smaller files.',
  });
