// Runs the posting code in processes of its own, which can be killed or made to fail at a chosen file operation.
import { spawn } from 'node:child_process';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';

const PROGRAM = `
  import { loadConfig } from './config/load.ts';
  import { repositoryOf } from './git/locate.ts';
  import { postAdvisory } from './messages/advisories.ts';
  import { appendNote } from './messages/board.ts';
  import { wordLetter } from './wording/letters.ts';
  import { takeInbox, tell } from './messages/inbox.ts';
  import { flushOutbox } from './messages/outbox.ts';

  const [verb, text, count] = process.argv.slice(2);
  const repository = repositoryOf(process.cwd());
  const config = loadConfig([]);
  const note = (text) => appendNote(config, { at: Date.now(), sessionId: null, cwd: null, text }, false);
  ({
    advise: () => postAdvisory(repository, config, { key: text, text, cwd: process.cwd() }),
    flush: () => flushOutbox(repository, config),
    notes: () => Array.from({ length: Number(count) }, (_, index) => note(text + '-' + index)),
    tell: () => tell(repository, 'ann', { key: text, text }),
    take: () => process.stdout.write(takeInbox('ann', repository, wordLetter).map((line) => line + '\\n').join('')),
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
      const child = spawn(process.execPath, ['-r', resolve('test/support/strike.cjs'), outfile, ...args], options);
      let printed = '';
      child.stdout.on('data', (text) => (printed += text));
      child.on('close', (status) => (status ? fail(new Error(`${args[0]} exited with ${status}`)) : done(printed)));
    });
}
