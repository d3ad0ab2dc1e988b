import type { RunEvent } from '@baton/runtime';
import { safe } from './output.js';

const BAR_WIDTH = 20;

/** Does `work`, showing its events on one line of standard error if that is a terminal. */
export async function withProgress<T>(work: (onEvent: (event: RunEvent) => void) => Promise<T>): Promise<T> {
  const { stderr } = process;
  if (!stderr.isTTY) return work(() => {});
  const show = (text: string): boolean =>
    stderr.write(
      `\r\x1b[2K${safe(text)
        .replace(/\s/g, ' ')
        .slice(0, (stderr.columns || 80) - 1)}`,
    );
  try {
    return await work((event) => {
      if (event.type === 'step' && event.status === 'running') show(`${event.agent}: ${event.action}…`);
      if (event.type === 'progress') show(`${bar(event)}${event.agent}: ${event.text}`);
    });
  } finally {
    show('');
  }
}

function bar({ done = 0, total }: { done?: number; total?: number }): string {
  if (!total) return '';
  const filled = Math.round(Math.min(1, done / total) * BAR_WIDTH);
  return `${'█'.repeat(filled).padEnd(BAR_WIDTH, '░')} ${done}/${total} `;
}
