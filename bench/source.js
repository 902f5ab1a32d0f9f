// The benchmark plays its sessions on the demo's stage. That is TypeScript, so it is bundled on the way in.
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

// The stage finds the package from where its own file lies, which has to be `dist`.
const bundle = new URL(`../dist/bench-${process.pid}.mjs`, import.meta.url);

await build({
  stdin: {
    contents: "export * from './install/demo/stage.ts'; export * from './agents/samples.ts';",
    resolveDir: fileURLToPath(new URL('../src', import.meta.url)),
  },
  outfile: fileURLToPath(bundle),
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
});

export const { Stage, SAMPLE_FORMATS } = await import(bundle).finally(() => rmSync(bundle));
