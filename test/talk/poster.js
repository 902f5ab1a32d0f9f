// Runs the posting code in processes of its own, which can be killed or made to fail at a chosen file operation.
import { spawn } from 'node:child_process';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';

/** Runs before the product. The `FAULT_AT`th operation that changes a file dies or fails; a write does half first. */
const FAULTS = `{
  const fs = require('node:fs');
  const { dirname } = require('node:path');
  let left = Number(process.env.FAULT_AT);
  for (const name of ['writeFileSync', 'appendFileSync', 'renameSync', 'unlinkSync', 'symlinkSync']) {
    const real = fs[name];
    fs[name] = (target, data, ...rest) => {
      if (--left !== 0) return real(target, data, ...rest);
      fs.writeSync(1, 'struck');
      const canWrite = name.endsWith('FileSync') && (typeof target === 'number' || fs.existsSync(dirname(target)));
      if (canWrite) real(target, Buffer.from(data).subarray(0, Buffer.byteLength(data) >> 1), ...rest);
      if (process.env.FAULT === 'kill') process.kill(process.pid, 'SIGKILL');
      throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
    };
  }
  const now = Date.now;
  Date.now = () => now() + Number(process.env.CLOCK_AHEAD ?? 0);
}`;

const PROGRAM = `
  import { loadConfig } from './config/load.ts';
  import { repositoryOf } from './git/locate.ts';
  import { postAdvisory } from './notices/advisories.ts';
  import { appendNote } from './notices/board.ts';
  import { takeInbox, tell } from './notices/inbox.ts';
  import { flushOutbox } from './notices/outbox.ts';

  const [verb, text, count] = process.argv.slice(2);
  const repository = repositoryOf(process.cwd());
  const config = loadConfig();
  const note = (text) => appendNote(config, { at: Date.now(), sessionId: null, cwd: null, text }, false);
  ({
    advise: () => postAdvisory(repository, config, { key: text, text, cwd: process.cwd() }),
    flush: () => flushOutbox(repository, config),
    notes: () => Array.from({ length: Number(count) }, (_, index) => note(text + '-' + index)),
    tell: () => tell(repository, 'ann', { key: text, text }),
    take: () => process.stdout.write(takeInbox('ann', repository).map((line) => line + '\\n').join('')),
  })[verb]();
`;

/** Gives `run(args, env)`, which resolves to what the process printed. */
export function createPoster(world) {
  const outfile = join(world.dir, 'poster.cjs');
  const stdin = { contents: PROGRAM, resolveDir: resolve('src') };
  const define = { 'import.meta.url': '__filename' };
  buildSync({
    stdin,
    outfile,
    define,
    banner: { js: FAULTS },
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
  });
  return (args, env) =>
    new Promise((done, fail) => {
      const options = {
        cwd: world.root,
        env: { ...world.env, NODE_PATH: resolve('node_modules'), ...env },
        stdio: ['ignore', 'pipe', 'inherit'],
      };
      const child = spawn(process.execPath, [outfile, ...args], options);
      let printed = '';
      child.stdout.on('data', (text) => (printed += text));
      child.on('close', (status) => (status ? fail(new Error(`${args[0]} exited with ${status}`)) : done(printed)));
    });
}
