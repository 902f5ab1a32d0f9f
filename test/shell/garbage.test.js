import { isAbsolute } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { effectsOf } from '../../src/shell/effects.ts';
import { intentsOf } from '../../src/shell/intents.ts';
import { MAX_TEXT } from '../../src/shell/limits.ts';
import { PROGRAMS } from '../../src/shell/programs/index.ts';
import { shellCommand } from '../../src/model/text.ts';
import { makeFolder } from './folder.js';

const root = makeFolder();
const RUNS = { seed: 1, numRuns: Number(process.env.ELBOWROOM_TEST_RUNS ?? 2000) };

function expectSound(text) {
  const paths = [...intentsOf(text, root), ...effectsOf(text, root).targets].map(({ path, cwd }) => path ?? cwd);
  expect(paths.filter((path) => !isAbsolute(path) || /[\0\uFFFF]/.test(path))).toEqual([]);
}

const SYNTAX = String.raw`; && || | & ( ) { } $( ${'` ${'} " ' \ < > >> <<E <<< E if then fi for in do done case esac [[ ]] (( f() x=`;
const WORDS = String.raw`a.txt src . * ? [ [a-] [[:x:]] @(a| {a,b} {1..3} {} $x "$@" ~ $'\0' - -- -i -c -r -t -o -I -exec -name
  ! + % # __proto__ constructor --toString mv rm diff`;
const word = fc.constantFrom('""', ...WORDS.split(/\s+/));
const program = fc.constantFrom(...PROGRAMS.keys());

test('any text gives a result', () => {
  const token = fc.oneof(fc.constantFrom('\n', ...SYNTAX.split(' ')), word, program, fc.string({ unit: 'binary' }));
  const text = fc.array(fc.tuple(token, fc.constantFrom(' ', '')), { maxLength: 20 }).map((all) => all.flat().join(''));
  fc.assert(fc.property(text, expectSound), RUNS);
});

test('any arguments to a known program give a result', () => {
  fc.assert(
    fc.property(program, fc.array(word), (name, args) => expectSound([name, ...args].join(' '))),
    RUNS,
  );
});

test('a script cut anywhere gives a result', () => {
  const script = `f() { for x in {a,b}* "$@"; do case $x in a*) mv "$x" "\${x%.*}";; esac; done; }
    cd src && f $(find . -name '*.js' -exec cat {} +) <(ls) | bash -c "git commit -m \\"$(cat <<'END'\nText\nEND\n)\\"" 2>&1`;
  for (let length = 0; length <= script.length; length++) expectSound(script.slice(0, length));
});

test('quoted arguments reach git as they were, and are never commands', () => {
  const argument = fc.oneof(fc.string(), word, fc.constant('$(rm a.txt)\n'));
  fc.assert(
    fc.property(fc.array(argument), (args) => {
      expect(intentsOf(shellCommand(['git', 'commit', ...args]), root)).toMatchObject([{ args: ['commit', ...args] }]);
    }),
    RUNS,
  );
});

test.each(
  Object.entries({
    'text past the limit': `echo ${'x'.repeat(MAX_TEXT)}`,
    'deep substitutions': `${'echo $('.repeat(5000)}${')'.repeat(5000)}`,
    'deep subshells': `${'( '.repeat(5000)}ls${' )'.repeat(5000)}`,
    'a chain of wrappers': `${'env '.repeat(20_000)}ls`,
    'endless recursion': 'f() { f; f; }; f',
    'an eval of itself': "x='eval $x'; eval $x",
    'a value that doubles': `x=ab; ${'x=$x$x; '.repeat(60)}`,
    'an array that doubles': `x=(a); ${'x=("${x[@]}" "${x[@]}"); '.repeat(60)}`,
    'nested loops': 'for a in {1..999}; do for b in {1..999}; do for c in {1..999}; do :; done; done; done',
    'multiplied braces': `rm ${'{a,b}'.repeat(40)}`,
    'a huge range': 'rm {1..99999999999}',
    'a glob that backtracks': `rm ${'*a'.repeat(40)}b`,
    'a huge bundle of flags': `rm -${'r'.repeat(1_000_000)}`,
  }),
)('%s is given up on', (_, text) => {
  expect(intentsOf(text, root)).toEqual([]);
  expect(effectsOf(text, root).couldWrite).toBe(true);
});

test('what comes before a limit is still judged', () => {
  expect(intentsOf('git stash; f() { f; }; f', root)).toMatchObject([{ args: ['stash'] }]);
});

test('a heredoc of a megabyte is within the limits', () => {
  const content = 'const line = `${1}`;\n'.repeat(50_000);
  expect(intentsOf(`cat > a.txt <<'END'\n${content}END`, root)[0].change.content === content).toBe(true);
});
