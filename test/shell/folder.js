// A small tree for shell text to act on, and one-line spellings of what it is found to do.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';
import { intentsOf } from '../../src/shell/intents.ts';

export const FILES = [
  'a.txt',
  'b.txt',
  'my notes.md',
  '.env',
  'src/cart.js',
  'src/tax.js',
  'src/deep/x.js',
  'docs/a.txt',
];

export function fill(root) {
  for (const path of [...FILES, '.git/HEAD']) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), `old ${path}\n`);
  }
  symlinkSync('a.txt', join(root, 'link'));
  symlinkSync('src', join(root, 'linked'));
}

export function makeFolder() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'elbowroom-shell-')));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  fill(root);
  return root;
}

function spell(intent) {
  if (intent.kind === 'read') return `read ${intent.path}`;
  if (intent.kind === 'write') return `${intent.how} ${intent.path}`;
  if (intent.kind === 'remove') {
    return intent.to ? `move ${intent.path} ${intent.to}` : `remove${intent.recursive ? ' -r' : ''} ${intent.path}`;
  }
  const args = intent.args.map((arg, index) => (intent.unknown.includes(index) ? `<${arg}>` : arg));
  return `git ${args.join(' ')}${intent.openEnded ? ' ...' : ''} in ${intent.cwd}`;
}

export const shorten = (text, root) =>
  text.replaceAll(`${root}/`, '').replaceAll(` in ${root}`, '').replaceAll(root, '.').replaceAll(process.env.HOME, '~');

export const spellIntents = (text, root) => shorten(intentsOf(text, root).map(spell).join('; '), root);
