import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TurnResult } from '@baton/runtime';
import { withBaton } from '../open-baton.js';
import { drawBlocks, drawRequest } from '../terminal/draw.js';
import { type Flags, paint, print } from '../terminal/output.js';

/** Runs each agent's sample conversation. No setting is read, so no real server, model or data is touched. */
export async function demo(flags: Flags): Promise<void> {
  const home = await mkdtemp(join(tmpdir(), 'baton-demo-'));
  const turns: (TurnResult & { message: string })[] = [];
  const say = (text: string): unknown => flags.json || process.stdout.write(`${text}\n\n`);
  try {
    say(paint('dim', 'This is a real conversation on sample data, in a folder that is removed afterwards.'));
    await withBaton(
      flags,
      async ({ runtime, assistant }) => {
        await assistant.loadSamples();
        for (const message of runtime.agents.flatMap(({ sample }) => sample?.messages ?? [])) {
          say(paint(['bold', 'cyan'], `> ${message}`));
          const result = await assistant.ask('demo', message);
          turns.push({ message, ...result });
          say([drawBlocks(result.blocks), ...result.pending.map(drawRequest)].filter(Boolean).join('\n\n'));
        }
      },
      { environment: { BATON_HOME: home } },
    );
  } finally {
    await rm(home, { recursive: true, force: true });
  }
  if (flags.json) print(flags, { turns }, String);
  if (turns.some(({ status }) => status === 'failed')) process.exitCode = 1;
}
