// Builds the entry points into <package folder>/dist. Usage: build.js [package folder]
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };

const root = fileURLToPath(new URL('..', import.meta.url));
const outdir = join(process.argv[2] ?? root, 'dist');

// Minified CommonJS in one file loads fastest. So the small libraries are development dependencies, and are bundled.
const shared = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  minify: true,
  mainFields: ['module', 'main'],
  external: Object.keys(manifest.dependencies),
  define: { 'import.meta.url': '__filename' },
  supported: { 'dynamic-import': false },
  logLevel: 'warning',
};

/** One function, which src/files/bundle.ts compiles and calls. */
const asFunction = { banner: { js: '(function (require, __filename) {' }, footer: { js: '})' } };

const OUTPUTS = [
  ['gate.cjs', 'src/gates/start.ts'],
  ['gates.cjs', 'src/gates/main.ts', asFunction],
  ['cli.js', 'src/cli/start.ts'],
  ['commands.cjs', 'src/cli/main.ts', asFunction],
];

rmSync(outdir, { recursive: true, force: true });
await Promise.all(
  OUTPUTS.map(([name, source, more]) =>
    build({ ...shared, ...more, entryPoints: [source], outfile: join(outdir, name) }),
  ),
);
// Installed hooks start `cli.js` by that name.
writeFileSync(join(outdir, 'package.json'), '{ "type": "commonjs" }\n');
