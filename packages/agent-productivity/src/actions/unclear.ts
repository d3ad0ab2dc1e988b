import { decline } from '@baton/kit';
import { z } from 'zod';

/** Routing by likeness sends an action some sentences that are not for it. Its reader marks those. */
export const unclear = z.boolean().optional().describe('The words do not clearly ask for this');

export const notFollowed = (purpose: string, example: string): never =>
  decline(`I did not follow that, so I did nothing. To ${purpose}, say "${example}".`);
