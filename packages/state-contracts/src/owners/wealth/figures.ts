import { z } from 'zod';

/** Money and quantities are decimal text, so that no float ever rounds them. */
export const decimal = z.string().regex(/^-?\d+(\.\d+)?$/);

export const day = z.string().regex(/^\d{4}-\d\d-\d\d$/);
