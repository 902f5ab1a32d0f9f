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
  ['cat a.txt > a.txt', 'overwrite a.txt'],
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
  ['head -n 5 a.txt; tail -5 b.txt; wc -l < link; nl -ba a.txt | sed -n 1,5p', ''],
  ['grep -A 2 b.txt a.txt; rg -g x -e y b.txt src; grep -q x a.txt; wc a.txt', ''],
  ['cat a.txt; nl -ba < b.txt | cat', 'read a.txt; read b.txt'],
  ['cat a.txt > /dev/null; echo x > a.txt', 'overwrite a.txt'],
  ['cp a.txt bak; echo x > a.txt', 'overwrite bak; overwrite a.txt'],
  ['cp a.txt bak; sed s/a/b/ bak > a.txt', 'overwrite bak; read a.txt; overwrite a.txt'],
  ['head -5 a.txt > tmp && mv tmp a.txt', 'overwrite tmp; move tmp a.txt'],
  ['{ head -5 a.txt; echo x; tail -n +6 a.txt; } > tmp; mv tmp a.txt', 'overwrite tmp; read a.txt; move tmp a.txt'],
  ['echo x > tmp; cat a.txt >> tmp; cp tmp a.txt', 'overwrite tmp; append tmp; read a.txt; overwrite a.txt'],
  ['grep -v x a.txt | ./tidy | sponge a.txt', 'read a.txt; overwrite a.txt'],
  ['old=$(cat a.txt); printf "x\\n%s" "$old" > a.txt', 'read a.txt; overwrite a.txt'],
  ['old=$(cat a.txt); date > a.txt', 'overwrite a.txt'],
  [`python3 -c "open('a.txt', 'w')"; npm run format; cargo fmt`, ''],
  ['rtk git restore .; direnv exec . git stash', 'git restore .; git stash'],
  ['ssh web git reset --hard; docker exec web git clean -fd; man git stash; echo git stash; rtk git', ''],
  ['gh pr checkout 12; gh co topic', 'git checkout -b <pr-12>; git fetch; git checkout topic'],
  ['gh pr merge --squash --delete-branch', 'git checkout -b <main>'],
  ['gh pr merge --squash; gh pr merge 12 -d; gh pr view 12; gh issue create -t git -b stash', ''],
  ['git diff HEAD a.txt; git diff --stat b.txt', 'git diff HEAD a.txt; read a.txt; git diff --stat b.txt'],
])('%j', (text, expected) => expect(spellIntents(text, root)).toBe(expected));

test.each(['echo "$X" > a.txt', 'date > a.txt', 'echo x >> a.txt', 'echo x 2> a.txt', 'printf %5s x > a.txt'])(
  'the content that %j leaves is not known',
  (text) => expect(intentsOf(text, root).map(({ change }) => change)).toEqual([undefined]),
);

test.each([
  ['git restore "$f"', true],
  ['ls | xargs git checkout --', true],
  ['rtk git restore .', true],
  ['git restore .', undefined],
  ['git commit -am "$message"', undefined],
  ['/usr/bin/git restore "$f"', undefined],
  ['sudo git restore "$f"', undefined],
  ['PATH=/usr/bin git restore "$f"', undefined],
  [`bash -lc 'git restore "$f"'`, undefined],
])('whether %j is left to the shim', (text, expected) => {
  expect(intentsOf(text, root, { hasShim: true }).map(({ isLeftToShim }) => isLeftToShim)).toEqual([expected]);
  expect(intentsOf(text, root).map(({ isLeftToShim }) => isLeftToShim)).toEqual([undefined]);
});
