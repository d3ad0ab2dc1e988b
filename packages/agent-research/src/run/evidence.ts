import { bestQuotes, buildIndex, openIndex, type Passage, type Query } from '@baton/kit/search';
import type { PageRead, ResearchJob } from '@baton/state-contracts/research';

/** A passage with the page that it is from. */
export type WebPassage = Passage & { readonly title: string; readonly url: string };

/** How many of a page's passages are kept for each part of the request, and for a summary. */
const KEPT = 6;
const KEPT_FOR_SUMMARY = 30;
/** A page whose best quote has this support answers the part well enough to stop searching. */
const WELL_ANSWERED = 0.6;

/** Boils a page down to what bears on the parts or, with none, to an even sample. */
export async function digest(
  { url, title, passages }: { url: string; title: string; passages: readonly Passage[] },
  parts: readonly string[],
): Promise<PageRead> {
  const total = passages.length;
  if (parts.length === 0) {
    const every = Math.ceil(total / KEPT_FOR_SUMMARY);
    return { url, title, total, terms: [], passages: passages.filter((_, at) => at % every === 0) };
  }
  const index = openIndex(
    await buildIndex(passages.map(({ heading = '', text }) => `${title}\n${heading}\n${text}`)),
  );
  const matches = await Promise.all(parts.map((part) => index.search(part)));
  const kept = new Set(matches.flatMap(({ ids }) => ids.slice(0, KEPT)));
  const terms = matches.map(({ query }) => query.terms.map(({ forms, count }) => ({ forms, count })));
  return { url, title, total, terms, passages: [...kept].map((id) => passages[id] as Passage) };
}

export function passagesOf({ url, title, passages }: PageRead): WebPassage[] {
  return passages.map((passage) => ({ ...passage, url, title }));
}

/** Each part as a query over all of the pages, as if they had been indexed together. */
export function queriesOf({ parts }: ResearchJob, pages: readonly PageRead[]): Query[] {
  const total = pages.reduce((sum, page) => sum + page.total, 0);
  return parts.map((text, part) => {
    const counted = pages.flatMap(({ terms }) => (terms[part] ? [terms[part]] : []));
    const terms = (counted[0] ?? []).map((_, term) => ({
      forms: [...new Set(counted.flatMap((page) => page[term]?.forms ?? []))],
      count: counted.reduce((sum, page) => sum + (page[term]?.count ?? 0), 0),
    }));
    return { text, total, terms };
  });
}

/** The parts that too few pages answer so far. */
export function openParts(job: ResearchJob, pages: readonly PageRead[]): string[] {
  const answers = (query: Query, page: PageRead): boolean =>
    (bestQuotes(query, passagesOf(page), 1)[0]?.support ?? 0) >= WELL_ANSWERED;
  return queriesOf(job, pages)
    .filter((query) => pages.filter((page) => answers(query, page)).length < job.sourcesWanted)
    .map(({ text }) => text);
}
