import type { Scope } from './scope.js';

/** A file that the person brought, from disk or by upload. */
export interface ImportFile {
  /** What to call it: its name, with its path below the folder that was imported. */
  readonly name: string;
  /** The same whenever the same file is imported: its absolute path, or `upload:` and its name. Never opened. */
  readonly id: string;
  readonly bytes: Uint8Array;
}

/** What became of one file. */
export interface ImportReport {
  readonly imported: number;
  readonly duplicates: number;
  readonly skipped: readonly { readonly line?: number; readonly reason: string }[];
  /** Anything else that the person should know. */
  readonly notes?: readonly string[];
}

/** How an agent takes in the person's files. */
export interface Importer {
  /** What it reads, in a line. */
  readonly description: string;
  /** The name endings to pick from a folder, such as `.csv.gz`, in lower case. A file named outright is always tried. */
  readonly extensions: readonly string[];
  /** A larger file is refused before it is read. */
  readonly maxBytes: number;
  /** Help text by option name. Each is a `--name VALUE` flag. */
  readonly options?: Readonly<Record<string, string>>;
  /** Throw a BatonError for a file that cannot be read at all: it is listed with that reason, and the rest go on. */
  import(file: ImportFile, scope: Scope, options: Readonly<Record<string, string>>): Promise<ImportReport>;
  /** Runs once after the last file, to build caches. */
  finish?(scope: Scope): Promise<void>;
}
