import type { Agent } from '@baton/kit';
import { importer } from './importer.js';

const LEASE = `# Sample lease

This is a made-up lease for a flat with two rooms, to try Baton with.

## Rent

The rent is 950 euros a month, due on the first working day. The deposit is two months of rent.

## Ending the lease

The tenant may end the lease with a notice period of three months, given in writing.

## Pets

Cats and small dogs are allowed. Any other animal needs the landlord's consent.
`;

export const sample: Agent['sample'] = {
  messages: ['In my documents, what is the notice period?'],
  async load(scope) {
    await importer.import(
      { name: 'sample-lease.md', id: 'sample:lease', bytes: Buffer.from(LEASE) },
      scope,
      {},
    );
  },
};
