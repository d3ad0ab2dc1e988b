import { backends, type RunningBackend } from '@baton/test-servers';
import { deltaChannelHistoryTests, validate } from '@langchain/langgraph-checkpoint-validation';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { all, openSaver } from './sandbox.js';

// LangGraph's suite expects these as globals.
Object.assign(globalThis, { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it });

describe.each(backends)("LangGraph's validation suite on $name", (backend) => {
  let running: RunningBackend;
  const initializer = {
    checkpointerName: `Baton${backend.name}`,
    async beforeAll() {
      running = await backend.start();
    },
    afterAll: () => running.stop(),
    createCheckpointer: () => openSaver(running.env),
    async destroyCheckpointer(saver: Awaited<ReturnType<typeof openSaver>>) {
      for (const { config } of await all(saver.list({})))
        await saver.deleteThread(config.configurable?.thread_id);
      await saver.close();
    },
  };
  validate(initializer);
  deltaChannelHistoryTests(initializer);
});
