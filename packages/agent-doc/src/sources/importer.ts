import { createHash } from 'node:crypto';
import type { Importer } from '@baton/kit';
import { toPassages } from '@baton/kit/search';
import { BatonError } from '@baton/state-contracts';
import { refreshCaches } from '../library/retrieve.js';
import { getDocument, hasContent, saveDocument } from '../library/store.js';
import { EXTENSIONS, readDocument } from './formats.js';

const sha256 = (data: string | Uint8Array): string => createHash('sha256').update(data).digest('hex');

export const importer: Importer = {
  description: 'Documents: PDF, DOCX, Markdown, HTML and text.',
  extensions: EXTENSIONS,
  maxBytes: 200 * 2 ** 20,
  async import(file, scope) {
    const key = sha256(file.id).slice(0, 20);
    const hash = sha256(file.bytes);
    const old = await getDocument(scope, key);
    if (old ? old.hash === hash : await hasContent(scope, hash))
      return { imported: 0, duplicates: 1, skipped: [] };

    const { pages = null, paragraphs } = await readDocument(file, scope);
    const passages = toPassages(paragraphs);
    if (passages.length === 0) {
      throw new BatonError('empty_file', 'The file has no text.', {
        hint: 'Check that it is the right one.',
      });
    }
    const { name, id: origin } = file;
    await saveDocument(
      scope,
      {
        kind: 'document',
        key,
        name,
        origin,
        hash,
        pages,
        passages: passages.length,
        importedAt: scope.now(),
      },
      passages,
    );
    const blank = pages === null ? 0 : pages - new Set(passages.map(({ page }) => page)).size;
    const notes = [
      old && `${name} had changed, and was replaced.`,
      blank > (pages ?? 0) / 10 && `${name}: ${blank} of ${pages} pages have no text. They may be scanned.`,
    ];
    return {
      imported: 1,
      duplicates: 0,
      skipped: [],
      notes: notes.filter((note) => typeof note === 'string'),
    };
  },
  finish: refreshCaches,
};
