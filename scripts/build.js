// Builds the entry points into <package folder>/dist. Usage: build.js [package folder]
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };

const root = fileURLToPath(new URL('..', import.meta.url));
const outdir = join(process.argv[2] ?? root, 'dist');
const shared = { absWorkingDir: root, outdir, bundle: true, platform: 'node', target: 'node20', logLevel: 'warning' };

// The gates start on every decision: minified CommonJS loads fastest.
const gates = {
  ...shared,
  outExtension: { '.js': '.cjs' },
  format: 'cjs',
  minify: true,
  mainFields: ['module', 'main'],
  define: { 'import.meta.url': '__filename' },
};

// The small libraries that every command loads are development dependencies, and are bundled: fewer files load faster.
const commandLine = {
  external: Object.keys(manifest.dependencies),
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
};

rmSync(outdir, { recursive: true, force: true });
await Promise.all([
  build({ ...shared, entryPoints: { cli: 'src/cli/main.ts' }, format: 'esm', splitting: true, ...commandLine }),
  build({ ...gates, entryPoints: { gate: 'src/gates/start.ts' } }),
  // One function, which `gate.cjs` compiles and calls.
  build({
    ...gates,
    entryPoints: { gates: 'src/gates/main.ts' },
    banner: { js: '(function (require, __filename) {' },
    footer: { js: '})' },
  }),
]);
