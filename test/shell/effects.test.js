import { mkdirSync } from 'node:fs';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { effectsOf, folderAfter } from '../../src/shell/effects.ts';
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

test.each([
  ["python3 - <<'END'\npath = 'src/cart.js'\nopen(path, 'w').write('x')\nEND", 'script src/cart.js'],
  ["cat > fix.py <<'END'\nopen('src/cart.js', 'w')\nEND\npython3 fix.py", 'literal fix.py; script src/cart.js'],
  [`python3.12 -c "Path('src', 'deep', 'x.js').write_text('')"`, 'script src/deep/x.js; script x.js'],
  [`python -c "d = Path('src'); (d / 'tax.js').unlink()"`, 'script src/tax.js; script tax.js'],
  [`python -c "os.system('sed -i 1d src/tax.js')"`, 'script src/tax.js'],
  [`python -c "[os.remove(f) for f in glob('src/*.js')]"`, 'script src/*.js'],
  [`node -e "fs.writeFileSync(process.argv[1], '')" 'my notes.md'`, 'script my notes.md'],
  [`cd src; ruby -e 'File.write("new.rb", "")'`, 'script src/new.rb'],
  [`perl -e 'open my $f, ">>", "a.txt"'`, 'script a.txt'],
  [`python3 -c "print(open('a.txt').read())"; python3 tool.py a.txt; node --check src/tax.js`, ''],
  ['npx prettier --write a.txt src; python -m black b.py', 'fixer a.txt; fixer src; fixer b.py'],
  [
    "eslint --fix 'src/**/*.js'; go fmt ./...; npm run lint -- --fix; pnpm format",
    'fixer src; fixer .; fixer .; fixer .',
  ],
  ['prettier --check .; npm run format:check; npm test; cargo fmt --check; cargo build', ''],
  ['cat > a.txt <<END\nby $USER\nEND\necho x >> b.txt; printf x | tee c', 'literal a.txt; literal b.txt; literal c'],
  ['date > a.txt; { echo start; make; } > b.txt; echo "$(make)" > c; : > d', '- a.txt; - b.txt; - c; - d'],
])('where the text that %j writes comes from', (text, expected) => {
  const origins = effectsOf(text, root).targets.map(({ origin = '-', path }) => `${origin} ${path}`);
  expect(shorten(origins.join('; '), root)).toBe(expected);
});

test.each([
  ['cat a.txt', 'all'],
  ['cat -n < a.txt | tee copy', 'all'],
  ["grep -n '' a.txt", 'all'],
  ['git diff a.txt', 'all'],
  ["sed -n 1,9p a.txt; sed -n '10,$p' a.txt", 'all'],
  ['head a.txt', '1:10'],
  ['head -n 5 a.txt b.txt; tail -3 a.txt', '1:5 -3:-1'],
  ['tail -n +7 a.txt; head -n -2 a.txt', '7:-1 1:-3'],
  ["sed -n '3,5p;9p;20,+2p' a.txt", '3:5 9:9 20:22'],
  ["awk 'NR>=4 && NR<=8 {print NR, $0}' a.txt", '4:8'],
  ['nl -ba a.txt | sed -n 10,40p | head -5', '10:14'],
  ['head -30 a.txt | tail -10', '21:30'],
  ['cat b.txt a.txt | head -5', ''],
  ['git diff a.txt | head -5', ''],
  ['grep -n x a.txt; sed -n /x/p a.txt; head -c 9 a.txt; jq .name a.txt', ''],
  ['cat a.txt | wc -l; cat a.txt | grep x; wc -l < a.txt', ''],
  ['cat a.txt > /dev/null; cat a.txt > copy; x=$(cat a.txt)', ''],
])('the lines that %j shows', (text, expected) => {
  const { reads, shown } = effectsOf(text, root);
  expect(reads).toContain(`${root}/a.txt`);
  expect(shown?.[`${root}/a.txt`]?.map(({ from, to }) => `${from}:${to}`).join(' ') ?? 'all').toBe(expected);
});

test.each([
  ['cd src && ls; (cd deep)', `${root}/src`],
  ['cd "$elsewhere"', undefined],
])('the folder in which %j leaves the shell', (text, expected) => expect(folderAfter(text, root)).toBe(expected));
