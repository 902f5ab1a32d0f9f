import { expect, test } from 'vitest';
import { intentsOf } from '../../src/shell/intents.ts';
import { makeFolder, spellIntents } from './folder.js';

const root = makeFolder();

test.each([
  ['make > a.txt 2>> b.txt', 'overwrite a.txt; append b.txt'],
  ['make &> link', 'overwrite a.txt'],
  ['make | tee -a a.txt /dev/stderr', 'append a.txt'],
  ["sed -Ei.bak -e 's/a/b/' a.txt b.txt", 'modify a.txt; modify b.txt'],
  ["sed -i '' s/a/b/ a.txt", 'modify a.txt'],
  ["perl -0pi -e 's/a/b/' a.txt", 'modify a.txt'],
  ["awk -i inplace '{print}' a.txt", 'modify a.txt'],
  ['sed s/a/b/ a.txt > tmp && mv tmp a.txt', 'overwrite tmp; read a.txt; move tmp a.txt'],
  ['t=$(mktemp); jq . a.txt > $t && mv $t a.txt', 'read a.txt; overwrite a.txt'],
  ['cat a.txt > a.txt', 'overwrite a.txt; read a.txt'],
  ['sort -o a.txt a.txt', 'read a.txt; overwrite a.txt'],
  ['cp a.txt docs', 'overwrite docs/a.txt'],
  ['cp -t docs a.txt b.txt', 'overwrite docs/a.txt; overwrite docs/b.txt'],
  ['cp -n a.txt b.txt; mv -n a.txt docs/', ''],
  ['cp missing a.txt; cp src docs; cp "$X" docs', ''],
  ['cp -r docs/. .', 'overwrite a.txt'],
  ['cp -r src/deep docs', 'overwrite docs/deep'],
  ['mkdir d && mv a.txt d', 'move a.txt d/a.txt'],
  ['mv src lib', 'move src lib'],
  ['install -m 644 a.txt docs', 'overwrite docs/a.txt'],
  ['ln -s b.txt a.txt', ''],
  ['ln -sf b.txt a.txt; ln -sfn docs linked', 'overwrite a.txt; overwrite linked'],
  ['rm -rf -- src link linked -x', 'remove -r src; remove -r link; remove -r linked; remove -r -x'],
  ['rm src; rm -rf . ""', ''],
  ['unlink a.txt', 'remove a.txt'],
  ['truncate -s 0 a.txt; dd if=/dev/zero of=b.txt', 'overwrite a.txt; overwrite b.txt'],
  ['touch a.txt new', 'append new'],
  ['rsync -a --delete docs/ src/deep', 'remove src/deep/x.js; overwrite src/deep/a.txt'],
  ['rsync -an docs/ .; rsync -a --exclude a.txt docs/ .; rsync a.txt host:b.txt', ''],
  ['curl -fsSLo a.txt "$URL"; wget -qO- "$URL"', 'overwrite a.txt'],
  ['npx prettier --config b.txt --write src/cart.js docs', 'modify src/cart.js'],
  ['prettier --check a.txt; black --check a.txt', ''],
  ['uv run ruff format a.txt', 'modify a.txt'],
  ["find . -name '*.js' -not -path './src/deep/*' -delete", 'remove src/cart.js; remove src/tax.js'],
  ["find src -name deep -prune -o -name 'x*' -exec rm {} +", ''],
  ['find src -type d -name deep -exec rm -r {} \\;', 'remove -r src/deep'],
  ['find docs -type f -print0 | xargs -0 sed -i s/a/b/', 'modify docs/a.txt'],
  ['find . -mtime +7 -delete', ''],
  ['find . -newer a.txt -exec git restore {} +', 'git restore ...'],
  ['head -n 5 a.txt; tail -5 b.txt; wc -l < link', 'read a.txt; read b.txt; read a.txt'],
  ['nl -ba a.txt | sed -n 1,5p', 'read a.txt'],
  ['grep -A 2 b.txt a.txt; rg -g x -e y b.txt src', 'read a.txt; read b.txt'],
  ['grep -q x a.txt; wc a.txt', ''],
  ['git diff HEAD a.txt; git diff --stat b.txt', 'git diff HEAD a.txt; read a.txt; git diff --stat b.txt'],
])('%j', (text, expected) => expect(spellIntents(text, root)).toBe(expected));

test.each(['echo "$X" > a.txt', 'date > a.txt', 'echo x >> a.txt', 'echo x 2> a.txt', 'printf %5s x > a.txt'])(
  'the content that %j leaves is not known',
  (text) => expect(intentsOf(text, root).map(({ change }) => change)).toEqual([undefined]),
);
