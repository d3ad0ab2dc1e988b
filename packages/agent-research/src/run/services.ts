import type { PageReader } from '../sources/page-reader.js';
import type { SearchSource } from '../sources/search-source.js';

/** The outside world of a research run. */
export interface Services {
  readonly sources: readonly SearchSource[];
  readonly readPage: PageReader;
  readonly timeoutMs: number;
}
