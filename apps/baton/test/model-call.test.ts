import { getEventListeners } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, it } from 'vitest';
import { modelCall } from '../src/model/model-call.js';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

it('keeps nothing of a call whose client left a listener on its signal', async () => {
  const cancel = new AbortController().signal;
  const given = await modelCall('m', { BATON_MODEL_TIMEOUT_SECONDS: 60 }, cancel, async (signal) => {
    signal.addEventListener('abort', () => {});
    return new WeakRef(signal);
  });
  await setImmediate();
  collect();
  expect(given.deref()).toBeUndefined();
  expect(getEventListeners(cancel, 'abort')).toEqual([]);
});
