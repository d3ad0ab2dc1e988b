import { type Agent, defineAgent, type Finding, type Scope } from '@baton/kit';
import { library } from '@baton/state-contracts/doc';
import { askDocuments } from './actions/ask.js';
import { list } from './actions/list.js';
import { remove } from './actions/remove.js';
import { search } from './actions/search.js';
import { summarise } from './actions/summarise.js';
import { listDocuments } from './library/store.js';
import { importer } from './sources/importer.js';
import { sample } from './sources/sample.js';

/** Makes the doc agent. */
export function createDocAgent(): Agent {
  return defineAgent({
    name: 'doc',
    description: 'Answers from your own documents, and cites the page.',
    actions: [askDocuments, search, summarise, list, remove],
    collections: [library],
    importer,
    sample,
    metrics: {
      questions_answered: 'Questions that the documents answered',
      questions_not_found: 'Questions that the documents did not answer',
    },
    doctor,
  });
}

/** The doc agent. It has no settings of its own. */
export const doc: Agent = createDocAgent();

async function doctor(scope: Scope): Promise<Finding[]> {
  const { length } = await listDocuments(scope);
  const how = scope.embeddings ? `keywords and ${scope.embeddings.name}` : 'keywords';
  return length === 0
    ? [
        {
          status: 'ok',
          message: 'There are no documents yet.',
          hint: 'Add some with "baton import doc PATH".',
        },
      ]
    : [{ status: 'ok', message: `Documents: ${length}, searched by ${how}.` }];
}
