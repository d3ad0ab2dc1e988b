import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { createDocAgent } from '@baton/agent-doc';
import { fileAt, withAssistant } from './assistant.js';
import { askAboutManual } from './manual.js';
import { measureScale } from './scale.js';
import { evaluateXquad } from './xquad.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { tuning: { type: 'boolean', default: false }, scale: { type: 'boolean', default: false } },
});
const paths = positionals.map((path) => resolve(path));
const [path] = paths;

if (!path) {
  console.error(
    'Usage: npm run eval:doc -- DATA_FOLDER | SQUAD.json | debian-reference.en.pdf | --scale PDF...',
  );
  process.exitCode = 2;
} else if (values.scale) {
  measureScale(paths);
} else if (path.endsWith('.pdf')) {
  await withAssistant([createDocAgent()], async (assistant) => {
    await assistant.import('doc', [await fileAt(path)]);
    await askAboutManual(assistant, 'In my documents, ');
  });
} else {
  await evaluateXquad(
    path.endsWith('.json') ? path : join(path, 'doc/xquad-12-articles.json'),
    values.tuning,
  );
}
