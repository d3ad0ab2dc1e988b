import { BatonError } from '@baton/state-contracts';
import { Hono } from 'hono';
import { z } from 'zod';
import { BATON } from '../protocol/shapes.js';
import { type Api, count, readBody } from './context.js';

const search = z.object({ graph_id: z.string().nullish(), limit: count(10), offset: count(0) });

export function checkAssistant(id: string): void {
  if (id === BATON) return;
  throw new BatonError('unknown_assistant', `There is no assistant "${id.slice(0, 100)}".`, {
    hint: `The only one is "${BATON}".`,
  });
}

/** `/assistants`: there is one. */
export function assistantRoutes(): Hono<Api> {
  const startedAt = new Date();
  const assistant = {
    ...{ assistant_id: BATON, graph_id: BATON, name: 'Baton', version: 1 },
    description: 'A personal assistant made of agents',
    ...{ config: {}, context: {}, metadata: {}, created_at: startedAt, updated_at: startedAt },
  };
  return new Hono<Api>()
    .post('/search', async (c) => {
      const { graph_id: graph, limit, offset } = await readBody(c, search);
      return c.json((graph ?? BATON) === BATON ? [assistant].slice(offset, offset + limit) : []);
    })
    .get('/:id', (c) => {
      checkAssistant(c.req.param('id'));
      return c.json(assistant);
    });
}
