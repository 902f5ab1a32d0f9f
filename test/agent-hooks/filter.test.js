// The filter must never skip what the shell parser would have judged.
import { mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { classify, typicalCommands } from '../../bench/commands.js';
import { intentsOf } from '../../src/shell/intents.ts';
import { PROGRAMS } from '../../src/shell/programs/index.ts';

const cwd = join(process.env.HOME, 'work');
beforeAll(() => {
  mkdirSync(join(cwd, 'my log'), { recursive: true });
  for (const name of ['a.js', 'b.js']) writeFileSync(join(cwd, name), 'text\n');
});

function withEffect(pattern, commands) {
  const effects = classify(commands);
  return commands.filter((_, index) => pattern.test(effects[index]));
}

const judged = (commands) => withEffect(/writes|git/, commands);

const isQuietGit = ({ args }) => /^(status|log|diff|stash list)( |$)/.test(args.join(' '));
const isHarmful = (command) =>
  intentsOf(command, cwd).some((intent) => intent.kind !== 'read' && !(intent.kind === 'git' && isQuietGit(intent)));

const ARGUMENTS =
  `a.js|a.js b.js|-f a.js b.js|-i s/a/b/ a.js|-pi -e s/a/b/ a.js|--in-place s/a/b/ a.js|-i inplace 1 a.js
  |-o a.js b.js|-O a.js x|--output=a.js b.js|of=a.js|-s 0 a.js|-w a.js|--write a.js|--fix a.js|format a.js
  |check --write a.js|-a a.js|run -U a.js|git restore .|pr checkout 1|. -delete|reset --hard`.split(/\s*\|/);

const HARMFUL = [
  'git nuke',
  'git stash',
  'git -c alias.x=stash x',
  'git -C "my log" reset --hard',
  'git -C my\\ log reset --hard',
  'git --no-pager -C . clean -fd',
  'git status; git reset --hard',
  'git "$command"',
  '/usr/bin/git checkout .',
  '$(which git) reset --hard',
  'git diff --name-only | xargs git checkout --',
  'rm a.js',
  '\\rm a.js',
  "r'm' a.js",
  '"r"m a.js',
  'r\\m a.js',
  'r\\\nm a.js',
  "$'\\162m' a.js",
  'a=r; ${a}m a.js',
  'rm\ta.js',
  '{rm,a.js}',
  'echo x>a.js',
  'echo x >> a.js',
  'echo x &> a.js',
  'echo x >| a.js',
  'echo x >&a.js',
  'echo x >&1.txt',
  'ls 2>&1 >a.js',
  'ls >/dev/null 2>a.js',
  '>a.js',
  "cat > a.js <<'END'\ntext\nEND",
  "printf 'ls\\nrm a.js' | sh",
  'find . -name a.js -exec rm {} +',
  'find . -name a.js -exec sed -i s/a/b/ {} \\;',
  'flag=-i; sed $flag s/a/b/ a.js',
  'for flag in -i; do sed "$flag" s/a/b/ a.js; done',
  'echo -i s/a/b/ a.js | xargs sed',
  'echo reset --hard | xargs git',
  'tidy() { rm a.js; }; tidy',
  'case a in a) rm a.js ;; esac',
  'echo `rm a.js` ${x:-$(rm b.js)}',
  'cat <(rm a.js)',
  'cat <<END\n$(rm a.js)\nEND',
  "python3 - <<'END'\nprint('it')\nEND\nrm a.js",
  "sh <<'END'\nrm a.js\nEND",
  "# it's a comment\nrm a.js # and that's another",
  'echo $((1 << 2))\nrm a.js',
  'A=1 npx prettier --write a.js',
  'python3 -m black a.js',
  'rtk git restore .',
  'git branch -D topic',
  'git fetch origin +main:main',
  'echo text > /tmp/message',
  'echo text | tee /tmp/message',
  'make > /tmp/../work/a.js',
];

const DISGUISES = [
  (command) => `ls\n${command}`,
  (command) => `true&&${command}\n`,
  (command) => `(${command}\n)`,
  (command) => `echo "$(${command}\n)"`,
  (command) => `if true; then\n\t${command}\nfi`,
  (command) => `bash -c '${command.replaceAll("'", `'\\''`)}'`,
  (command) => `eval "${command.replace(/["\\$`]/g, '\\$&')}"`,
  (command) => `git status 2>&1 | cat; ${command}`,
  (command) => `timeout 5 ${command}`,
];

const QUIET = [
  'ls',
  'npm test 2>&1',
  'npm run build >/dev/null 2>&1 && echo "done"',
  'git status',
  'cd src && git -C .. --no-pager log --oneline -5 | head',
  'git diff --stat\ngit stash list; git branch --show-current',
  "sed -n '1,20p' a.js",
  'rg -n "form|confirm" src 2> /dev/null | sort',
  'cat "my log/é.txt"',
  'npm install && pip install -e . && npx eslint src && prettier --check .',
  'grep -rn "a => b\\s" src | sort | uniq -c | sed s/a/b/ | grep -i rm',
  'root=$(git rev-parse --show-toplevel); ls "$root"',
  "python3 - <<'END'\nif 2 > 1: print('rm it')\nEND",
  'npm test > /tmp/elbowroom-no-such.log 2>&1',
  'git branch -a; git fetch origin; gh pr view 3',
];

test('every program that the parser knows to write goes to the gate', () => {
  const harmful = [...PROGRAMS.keys()].flatMap((one) => ARGUMENTS.map((args) => `${one} ${args}`)).filter(isHarmful);
  expect(harmful.length).toBeGreaterThan(100);
  expect(judged(harmful)).toEqual(harmful);
});

test('the filter sees through spellings and wrappers', () => {
  const disguised = fc
    .tuple(fc.constantFrom(...HARMFUL), fc.array(fc.nat(DISGUISES.length - 1), { maxLength: 3 }))
    .map(([command, steps]) => steps.reduce((text, step) => DISGUISES[step](text), command));
  const harmful = [...new Set([...HARMFUL, ...fc.sample(disguised, { seed: 1, numRuns: 1000 }).filter(isHarmful)])];
  expect(harmful.length).toBeGreaterThan(400);
  expect(judged(harmful)).toEqual(harmful);
});

test('no typical command that writes a file is passed over', () => {
  const isAtStake = ({ kind, path }) =>
    kind === 'remove' || (kind === 'write' && !path.startsWith(`${realpathSync('/tmp')}/demo-`));
  const writing = typicalCommands().filter((command) => intentsOf(command, cwd).some(isAtStake));
  expect(writing.length).toBeGreaterThan(10);
  expect(judged(writing)).toEqual(writing);
});

test('everyday commands are let by', () => {
  expect(judged(QUIET)).toEqual([]);
});

test("a program's output goes to the gate only if the file in /tmp is there", ({ onTestFinished }) => {
  const path = `/tmp/elbowroom-filter-${process.pid}.log`;
  expect(judged([`make > ${path}`])).toEqual([]);
  writeFileSync(path, '');
  onTestFinished(() => rmSync(path));
  expect(judged([`make > ${path}`])).toHaveLength(1);
});

test('the worktree is observed only after a program that could write', () => {
  const writers = ['npm test 2>&1', 'ls\n./generate', 'echo $(make)', 'cd src && python3 gen.py'];
  const readers = ['ls -la', 'git status 2>&1 | head', 'cat a.js; wc -l b.js'];
  expect(withEffect(/runs/, [...writers, ...readers])).toEqual(writers);
});
