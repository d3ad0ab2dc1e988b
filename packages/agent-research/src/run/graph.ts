import { currentStep, type Step } from '@baton/kit';
import { keywordsOf } from '@baton/kit/search';
import { BatonError, type Stored } from '@baton/state-contracts';
import {
  type PageRead,
  pageRead,
  type ResearchJob,
  researchJob,
  searchMade,
} from '@baton/state-contracts/research';
import { Annotation, END, Send, START, StateGraph } from '@langchain/langgraph';
import { attempt, interleave, webAddress } from '../sources/search-source.js';
import { digest, openParts } from './evidence.js';
import type { Services } from './services.js';

const RESULTS_KEPT = 20;

const growing = <T>() => Annotation<T[]>({ reducer: (all, more) => [...all, ...more], default: () => [] });

// Tasks that run side by side add to the same list, which a slice does not allow. So the channels are LangGraph's
// own, and each value in them is stored through its contract.
const Run = Annotation.Root({
  job: Annotation<Stored>,
  round: Annotation<number>,
  searches: growing<Stored>(),
  tried: growing<string>(),
  pages: growing<Stored>(),
});
type RunState = typeof Run.State;
type Update = typeof Run.Update;

interface SearchTask {
  readonly service: string;
  readonly query: string;
  readonly page: number;
}

/** The compiled graph, as an action takes it. */
export type ResearchGraph = { readonly nodes: object; readonly channels: object };

/** Search, read, judge, and round again. Each search and each page is a task, which is checkpointed as it ends. */
export function researchGraph({ sources, readPage, timeoutMs }: Services): ResearchGraph {
  function nextSearches(state: RunState): Send[] | string {
    const job = researchJob.decode(state.job);
    if (job.urls.length > 0) return state.round === 1 ? 'choose' : END;
    if (state.round > job.rounds) return END;
    // The person's words first, then bare keywords, then further pages of results.
    const open = openParts(job, state.pages.map(pageRead.decode));
    const searches = open.flatMap((part) => {
      const keywords = keywordsOf(part).join(' ');
      const isNew = keywords !== part.toLowerCase();
      const [query, page] = state.round === 1 ? [part, 1] : [keywords, state.round - Number(isNew)];
      return sources.map(
        ({ name }) => new Send('search', { service: name, query, page } satisfies SearchTask),
      );
    });
    return searches.length > 0 ? searches : END;
  }

  async function search({ service, query, page }: SearchTask): Promise<Update> {
    const step = currentStep();
    step.progress(`Searching ${service} for "${query}"`);
    const source = sources.find(({ name }) => name === service);
    const { value = [], failure } = await attempt(service, step.signal, timeoutMs, async (signal) =>
      source ? source.search(query, { page, signal }) : [],
    );
    if (failure) step.count('source_failures');
    const urls = value.flatMap(({ url }) => webAddress(url) ?? []).slice(0, RESULTS_KEPT);
    return { searches: [searchMade.encode({ service, query, urls, failure })] };
  }

  function nextPages(state: RunState): Send[] | string {
    const job = researchJob.decode(state.job);
    const unread = (urls: readonly string[]): string[] => urls.filter((url) => !state.tried.includes(url));
    const hits = interleave(state.searches.map((made) => unread(searchMade.decode(made).urls)).reverse());
    const urls = [...new Set([...job.urls, ...hits])].slice(0, job.pagesPerRound);
    return urls.length > 0 ? urls.map((url) => new Send('read', { url, job: state.job })) : 'judge';
  }

  async function read({ url, job }: { url: string; job: Stored }): Promise<Update> {
    const step = currentStep();
    step.progress(`Reading ${url}`);
    const { value, failure } = await attempt(url, step.signal, timeoutMs, (signal) => readPage(url, signal));
    step.count(value ? 'pages_read' : 'source_failures');
    const page = value
      ? await digest(value, researchJob.decode(job).parts)
      : { url, title: '', passages: [], total: 0, terms: [], failure };
    return { tried: [url], pages: [pageRead.encode(page)] };
  }

  return new StateGraph(Run)
    .addNode('judge', ({ round = 0 }) => ({ round: round + 1 }))
    .addNode('search', search)
    .addNode('choose', () => ({}))
    .addNode('read', read)
    .addEdge(START, 'judge')
    .addConditionalEdges('judge', nextSearches, ['search', 'choose', END])
    .addEdge('search', 'choose')
    .addConditionalEdges('choose', nextPages, ['read', 'judge'])
    .addEdge('read', 'judge')
    .compile();
}

/** Runs a job, or takes it up where it was cut off. It fails only when something failed and nothing could be read. */
export async function gather(
  step: Pick<Step, 'invoke'>,
  wanted: ResearchJob,
): Promise<{ job: ResearchJob; pages: PageRead[]; note?: string }> {
  const final = (await step.invoke({ job: researchJob.encode(wanted) })) as RunState;
  const all = final.pages.map(pageRead.decode);
  const pages = all.filter(({ failure }) => !failure);
  const failures = [
    ...new Set([...final.searches.map(searchMade.decode), ...all].flatMap(({ failure }) => failure ?? [])),
  ];
  const reasons = failures.slice(0, 3).join('\n');
  if (pages.length === 0 && reasons)
    throw new BatonError('sources_failed', `No source could be read.\n${reasons}`, { hint: '' });
  const more = failures.length > 3 ? `\nSo were ${failures.length - 3} more.` : '';
  return {
    job: researchJob.decode(final.job),
    pages,
    note: reasons ? `Left out: ${reasons}${more}` : undefined,
  };
}
