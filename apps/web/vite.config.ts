import { defaultClientConditions, defineConfig } from 'vite';

const SERVER = { target: 'http://127.0.0.1:2024', changeOrigin: false };

export default defineConfig({
  logLevel: 'warn',
  resolve: { conditions: ['@baton/source', ...defaultClientConditions] },
  build: {
    emptyOutDir: true,
    reportCompressedSize: false,
    license: { fileName: 'licenses.txt' },
    // Libraries mark modules "use client" for server rendering, which the page does not do.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
  server: { proxy: { '/info': SERVER, '/threads': SERVER, '/baton': SERVER } },
});
