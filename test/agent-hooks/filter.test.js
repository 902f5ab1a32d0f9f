// The sh filter and the plugins' filter must never skip what the shell parser would have judged.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import * as plugin from '../../hooks/plugins/filter.mjs';
import { intentsOf } from '../../src/shell/intents.ts';
import { PROGRAMS } from '../../src/shell/programs/index.ts';

const cwd = join(process.env.HOME, 'work');
beforeAll(() => {
  mkdirSync(join(cwd, 'my log'), { recursive: true });
  for (const name of ['a.js', 'b.js']) writeFileSync(join(cwd, name), 'text\n');
});

function inSh(question, commands) {
  const script = `set -f; . hooks/agent-words; . hooks/agent-filter
    while IFS= read -r line; do if ${question} "$line"; then echo yes; else echo no; fi; done`;
  const input = commands.map((command) => `${JSON.stringify(command).slice(1, -1)}\n`).join('');
  const answers = execFileSync('/bin/sh', ['-c', script], { input, encoding: 'utf8' }).split('\n');
  return commands.filter((_, index) => answers[index] === 'yes');
}

const FILTERS = {
  sh: { judged: (all) => inSh('may_have_intent', all), observed: (all) => inSh('could_write', all) },
  plugin: { judged: (all) => all.filter(plugin.mayHaveIntent), observed: (all) => all.filter(plugin.couldWrite) },
};

const isQuietGit = ({ args }) => /^(status|log|diff|stash list)( |$)/.test(args.join(' '));
const isHarmful = (command) =>
  intentsOf(command, cwd).some((intent) => intent.kind !== 'read' && !(intent.kind === 'git' && isQuietGit(intent)));

const ARGUMENTS =
  `a.js|a.js b.js|-f a.js b.js|-i s/a/b/ a.js|-pi -e s/a/b/ a.js|--in-place s/a/b/ a.js|-i inplace 1 a.js
  |-o a.js b.js|-O a.js x|--output=a.js b.js|of=a.js|-s 0 a.js|-w a.js|--write a.js|--fix a.js|format a.js
  |check --write a.js|. -delete|reset --hard`.split(/\s*\|/);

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
];

describe.for(Object.keys(FILTERS))('the %s filter', (name) => {
  const { judged, observed } = FILTERS[name];

  test('sends every program that the parser knows to write to the gate', () => {
    const harmful = [...PROGRAMS.keys()].flatMap((one) => ARGUMENTS.map((args) => `${one} ${args}`)).filter(isHarmful);
    expect(harmful.length).toBeGreaterThan(100);
    expect(judged(harmful)).toEqual(harmful);
  });

  test('sees through spellings and wrappers', () => {
    const disguised = fc
      .tuple(fc.constantFrom(...HARMFUL), fc.array(fc.nat(DISGUISES.length - 1), { maxLength: 3 }))
      .map(([command, steps]) => steps.reduce((text, step) => DISGUISES[step](text), command));
    const harmful = [...HARMFUL, ...fc.sample(disguised, { seed: 1, numRuns: 1000 }).filter(isHarmful)];
    expect(harmful.length).toBeGreaterThan(500);
    expect(judged(harmful)).toEqual(harmful);
  });

  test('lets everyday commands by', () => {
    expect(judged(QUIET)).toEqual([]);
  });

  test('has the worktree observed only after a program that could write', () => {
    const writers = ['npm test 2>&1', 'ls\n./generate', 'echo $(make)', 'cd src && python3 gen.py'];
    expect(observed([...writers, 'ls -la', 'git status 2>&1 | head', 'cat a.js; wc -l b.js'])).toEqual(writers);
  });
});
