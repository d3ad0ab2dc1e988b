import { readFile } from 'node:fs/promises';
import { createDocAgent } from '@baton/agent-doc';
import { type TestAgent, testAgent } from '@baton/kit/testing';
import { type Citation, percent } from './assistant.js';

interface Article {
  readonly title: string;
  readonly paragraphs: { context: string; qas: { question: string; answers: { text: string }[] }[] }[];
}

async function libraryOf(articles: readonly Article[]): Promise<TestAgent> {
  const doc = testAgent(createDocAgent());
  for (const { title, paragraphs } of articles) {
    await doc.import(`${title}.txt`, paragraphs.map(({ context }) => context).join('\n\n'));
  }
  return doc;
}

async function cite(doc: TestAgent, question: string): Promise<Citation[]> {
  const { data } = await doc.run('ask', `In my documents, ${question}`);
  return (data?.citations ?? []) as unknown as Citation[];
}

/** One row of figures for the questions on `asked`, with every article imported and then with theirs left out. */
async function measure(
  all: readonly Article[],
  asked: readonly Article[],
): Promise<Record<string, string | number>> {
  const claim = createDocAgent().actions[0]?.claim?.bind(undefined);
  const claims = async (doc: TestAgent, question: string): Promise<number> =>
    Number(((await claim?.(question, { ...doc.scope, previous: undefined })) ?? 0) >= 0.9);
  const whole = await libraryOf(all);
  const sum = { questions: 0, first: 0, three: 0, refused: 0, claimed: 0, misclaimed: 0 };
  const lengths: number[][] = [];
  for (const article of asked) {
    const without = await libraryOf(all.filter((other) => other !== article));
    for (const { question, answers } of article.paragraphs.flatMap(({ qas }) => qas)) {
      const citations = await cite(whole, question);
      const rank = citations.findIndex(({ quote }) => answers.some(({ text }) => quote.includes(text)));
      lengths.push(citations.map(({ quote }) => quote.length));
      sum.questions += 1;
      sum.first += Number(rank === 0);
      sum.three += Number(rank >= 0 && rank < 3);
      sum.refused += Number((await cite(without, question)).length === 0);
      sum.claimed += await claims(whole, question);
      sum.misclaimed += await claims(without, question);
    }
  }
  const mean = (values: number[]): number => Math.round(values.reduce((a, b) => a + b, 0) / values.length);
  return {
    questions: sum.questions,
    'first quote': percent(sum.first, sum.questions),
    'first three': percent(sum.three, sum.questions),
    'length, first': mean(lengths.flatMap((quotes) => quotes.slice(0, 1))),
    'length, all': mean(lengths.flat()),
    'not found when left out': percent(sum.refused, sum.questions),
    claimed: percent(sum.claimed, sum.questions),
    'claimed when left out': percent(sum.misclaimed, sum.questions),
  };
}

/** Evaluates on a file in SQuAD's format. Settings are chosen on the odd articles; `tuning` shows only those. */
export async function evaluateXquad(file: string, tuning: boolean): Promise<void> {
  const { data } = JSON.parse(await readFile(file, 'utf8')) as { data: Article[] };
  const half = (parity: number): Article[] => data.filter((_, at) => at % 2 === parity);
  const odd = { '1st, 3rd, … article': await measure(data, half(0)) };
  if (tuning) return console.table(odd);
  console.table({
    ...odd,
    '2nd, 4th, … article': await measure(data, half(1)),
    all: await measure(data, data),
  });
}
