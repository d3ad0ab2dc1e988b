import { type Action, defineAction } from '@baton/kit';
import { BatonError } from '@baton/state-contracts';
import { z } from 'zod';
import type { Services } from '../run/services.js';
import { attempt, interleave, webAddress } from '../sources/search-source.js';
import { citedAnswer, presentAnswer } from './cited-answer.js';
import { NEWS_EXAMPLES } from './news-examples.js';

const HEADLINES = 5;
const NO_NEWS =
  'I cannot get the news, because no source of it is turned on. Set BATON_SEARXNG_URL or TAVILY_API_KEY.';
const FILLER =
  /\b(?:what(?:['’]?s)?|is|are|was|has|there|any(?:thing)?|the|me|my|i|you|can|could|please|tell|give|show|read|get|find|check|want|to|hear|know|catch|up|latest|recent|current|breaking|top|new|today(?:['’]?s)?|this (?:morning|week)|right now|news|headlines?|stories|updates?|events|happening|happened|going|on|about|in|from|with|for|of|regarding)\b|[?!.]/gi;

const oneLine = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, 300);

export function news({ sources, timeoutMs }: Services): Action {
  return defineAction({
    name: 'news',
    description: 'Give recent headlines, on a topic or in general.',
    examples: NEWS_EXAMPLES,
    input: z.object({ topic: z.string().optional() }),
    output: citedAnswer,
    read: (text) => ({
      // "New" belongs to a name such as New York unless it follows "what's" or "anything".
      topic:
        oneLine(
          text
            .replace(/(?<!(?:is|s|thing) )\bnew (?=\w)/gi, 'New_')
            .replace(FILLER, ' ')
            .replaceAll('_', ' '),
        ) || undefined,
    }),
    async run({ input: { topic }, signal, progress }) {
      const able = sources.filter((source) => 'news' in source);
      if (able.length === 0) return { answer: NO_NEWS, citations: [] };
      progress('Getting the headlines');
      const replies = await Promise.all(
        able.map((source) =>
          attempt(source.name, signal, timeoutMs, async (limited) =>
            source.news?.(topic ?? 'top news today', limited),
          ),
        ),
      );
      const note = replies.flatMap(({ failure }) => failure ?? []).join('\n') || undefined;
      if (note && replies.every(({ failure }) => failure))
        throw new BatonError('sources_failed', note, { hint: '' });
      const hits = interleave(replies.map(({ value = [] }) => value)).filter(({ url }) => webAddress(url));
      const citations = [...new Map(hits.map((hit) => [hit.url, hit])).values()]
        .slice(0, HEADLINES)
        .map(({ url, title, snippet }) => ({
          source: url,
          url,
          page: null,
          title: oneLine(title),
          quote: oneLine(snippet || title),
        }));
      const answer =
        citations.map(({ title }, at) => `${title} [${at + 1}]`).join('\n') || 'No news on that was found.';
      return { answer, citations, note };
    },
    present: presentAnswer,
  });
}
