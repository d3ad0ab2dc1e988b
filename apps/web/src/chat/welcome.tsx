import { useMutation } from '@tanstack/react-query';
import { ArrowUpRight, Check, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { refreshThreads, useAgents } from '../api/queries.js';
import { post } from '../api/request.js';
import { saying, startRun } from '../api/runs.js';
import type { Agent } from '../api/shapes.js';
import { Loading } from '../shell/loading.js';
import { Problem } from '../shell/problem.js';
import { goTo } from '../shell/route.js';
import { inWords } from '../wording.js';
import { Composer } from './composer.js';

export function Welcome({ onImport }: { onImport(this: void): void }): ReactNode {
  const agents = useAgents();
  const samples = useMutation({ mutationFn: () => post('/baton/samples', {}) });
  const start = useMutation({
    async mutationFn(text: string) {
      // Not randomUUID, which browsers withhold from a page served over plain HTTP.
      const thread = crypto
        .getRandomValues(new Uint32Array(3))
        .reduce((id, part) => id + part.toString(36), '');
      await startRun(thread, { ...saying(text), if_not_exists: 'create' });
      goTo({ thread });
    },
    onSuccess: refreshThreads,
  });

  return (
    <div className="scroller">
      <div className="column welcome">
        <h1>What shall we take on?</h1>
        <p className="lede">Baton hands each part of a request to the agent that knows it best.</p>
        <Composer
          thread=""
          placeholder="Ask for one thing, or several"
          onSend={start.mutateAsync}
          onImport={onImport}
        />
        <Problem error={start.error ?? samples.error} />
        <div className="starters">
          {agents.data?.some(({ hasSamples }) => hasSamples) && (
            <button
              type="button"
              className="button"
              disabled={samples.isPending}
              onClick={() => samples.mutate()}
            >
              {samples.isSuccess ? <Check /> : <Sparkles />} Load sample data
            </button>
          )}
          <p className="muted small" role="status">
            {samples.isSuccess
              ? 'Sample data is loaded. Try an example below.'
              : 'Drop your own files anywhere on this page to import them.'}
          </p>
        </div>
        <Problem error={agents.error} retry={agents.refetch} />
        {agents.isPending && <Loading />}
        <ul className="agents">
          {agents.data?.map((agent) => (
            <li key={agent.name}>
              <h2>{inWords(agent.name)}</h2>
              <p className="muted small">{agent.description}</p>
              {openersOf(agent).map((text) => (
                <button
                  key={text}
                  type="button"
                  disabled={start.isPending}
                  onClick={() => start.mutate(text)}
                >
                  <span>{text}</span> <ArrowUpRight />
                </button>
              ))}
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}

/** Later examples can be follow-ups, which mean nothing in a new thread. */
function openersOf({ examples, actions }: Agent): string[] {
  return (examples.length > 0 ? examples : (actions[0]?.examples ?? [])).slice(0, 1);
}
