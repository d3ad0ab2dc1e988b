import { StandaloneSaver } from '@baton/storage';
import { openBackend } from './sqlite-backend.js';

/** A LangGraph checkpointer in one SQLite file, which several processes may share. */
export class SqliteSaver extends StandaloneSaver {
  /** Opens the file, making it and its folder if they are missing. */
  static async fromPath(file: string): Promise<SqliteSaver> {
    return new SqliteSaver(await openBackend(file));
  }
}
