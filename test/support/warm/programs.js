// Bundles each entry point as one function, so that a runner can start it afresh without compiling it again.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const ENTRY_POINTS = { gate: 'src/gates/main.ts', cli: 'src/cli/main.ts' };
const IMPORT = /^import [^;]*;$/gm;

export async function buildPrograms(packageDir) {
  mkdirSync(join(packageDir, 'warm'));
  for (const [name, entryPoint] of Object.entries(ENTRY_POINTS)) {
    const { outputFiles } = await build({
      entryPoints: [entryPoint],
      bundle: true,
      write: false,
      platform: 'node',
      format: 'esm',
      packages: 'external',
      // This keeps the text of generated scripts on one line, where IMPORT does not match it.
      supported: { 'template-literal': false },
      define: { 'import.meta.url': JSON.stringify(pathToFileURL(join(packageDir, 'dist/cli.js'))) },
    });
    const code = outputFiles[0].text;
    const program = [...code.match(IMPORT), 'export default async function () {', code.replace(IMPORT, ''), '}'];
    writeFileSync(join(packageDir, 'warm', `${name}.js`), program.join('\n'));
  }
}
