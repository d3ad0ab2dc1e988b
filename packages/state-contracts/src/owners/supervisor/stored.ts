import { z } from 'zod';
import { jsonValue } from '../../codecs.js';

/** A value under an agent's own contract, carried with its version and migrated by that contract when it is read. */
export const stored = z.object({ v: z.int().min(1), data: jsonValue });
