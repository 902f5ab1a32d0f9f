import { mkdirSync } from 'node:fs';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { effectsOf } from '../../src/shell/effects.ts';
import { makeFolder, shorten } from './folder.js';

const root = makeFolder();
const spell = ({ how, path, glob, from }) => `${how} ${glob ? 'glob ' : ''}${path}${from ? ` from ${from}` : ''}`;

test.each([
  ['rm src/*.gone', 'remove glob src/*.gone'],
  ['for f in src/*.js; do sed -i s/a/b/ "$f"; done', 'modify glob src/*.js'],
  ['cd gone && echo > x', 'overwrite gone/x'],
  ['[ -f a.txt ] || echo > a.txt', 'overwrite a.txt'],
  ['mv *.md docs', 'remove glob *.md; overwrite glob docs/*.md'],
  ['mv old.js src', 'remove old.js; overwrite src/old.js from old.js'],
  ['mv lib src', 'remove lib; overwrite src from lib'],
  ['cp -r docs/. .', 'overwrite a.txt from docs/a.txt'],
  ['git -C src mv old.js tax.js', 'remove src/old.js; overwrite src/tax.js from src/old.js'],
  ['git rm -r docs; git rm --cached a.txt', 'remove docs'],
  ['git restore -s HEAD~1 a.txt; git restore --staged b.txt', 'revert a.txt'],
  ['git checkout main -- a.txt; git checkout b.txt; git checkout release', 'revert a.txt; revert b.txt'],
  ["git restore '*.js'", 'revert glob **/*.js'],
  ["git restore . ':!a.txt'", ''],
  ['cd src && git reset --hard; git reset', 'revert .'],
])('the targets of %j', (text, expected) => {
  expect(shorten(effectsOf(text, root).targets.map(spell).join('; '), root)).toBe(expected);
});

test('wildcards in the name of the folder are no part of a glob', () => {
  const folder = `${root}/app (2)/[id]`;
  mkdirSync(folder, { recursive: true });
  const [{ path }] = effectsOf('rm *.js', folder).targets;
  expect([`${folder}/a.js`, `${root}/app 2/i/a.js`].map((file) => picomatch(path)(file))).toEqual([true, false]);
});

test.each([
  'npm test',
  './build.sh',
  'python3 -c "print(1)"',
  'prettier --write .',
  'rm "$X"',
  'ls | xargs rm',
  'find . -name x -delete',
  'git apply x.patch',
  '$EDITOR a.txt',
  'echo "unclosed',
])('%j could write anything', (text) => expect(effectsOf(text, root).couldWrite).toBe(true));

test.each([
  'ls -la | grep x | wc -l; sleep 1',
  'git commit -am x && elbowroom status',
  'sed -i s/a/b/ a.txt; mkdir d; cp a.txt d',
  "find . -name '*.js' | xargs grep x",
  'npx prettier --write a.txt',
])('%j writes only what it names', (text) => expect(effectsOf(text, root).couldWrite).toBe(false));

test('reads, git commands, folders and jobs are listed', () => {
  expect(effectsOf('cat a.txt a.txt; cd linked; git -C ../docs status; sleep 9 &', root)).toEqual({
    targets: [],
    reads: [`${root}/a.txt`],
    git: [{ args: ['-C', '../docs', 'status'], cwd: `${root}/src` }],
    folders: [root, `${root}/src`, `${root}/docs`],
    couldWrite: false,
    detaches: true,
  });
});
