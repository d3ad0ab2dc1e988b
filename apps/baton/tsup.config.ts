import { defineConfig } from 'tsup';

// The workspace packages are inlined from their source. All others stay outside, and the root package lists them.
export default defineConfig({
  entry: ['src/baton.ts'],
  format: 'esm',
  target: 'node20',
  clean: true,
  silent: true,
  removeNodeProtocol: false,
  noExternal: [/^@baton\//],
  external: [/^[@a-z]/],
  esbuildOptions(options) {
    options.conditions = ['@baton/source'];
  },
});
