import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'tsup';

type Exports = Record<string, { '@baton/source'?: string }>;

/** The source file behind each of the package's exports, with a `*` standing for every folder there. */
function entries(): string[] {
  const { exports } = JSON.parse(readFileSync('package.json', 'utf8')) as { exports: Exports };
  return Object.values(exports).flatMap(({ '@baton/source': source }) => {
    if (!source) return [];
    const [folder = '', file] = source.split('*');
    return file === undefined ? [source] : readdirSync(folder).map((name) => folder + name + file);
  });
}

export default defineConfig({
  entry: entries(),
  format: 'esm',
  target: 'node20',
  clean: true,
  removeNodeProtocol: false,
  dts: { compilerOptions: { ignoreDeprecations: '6.0' } },
});
