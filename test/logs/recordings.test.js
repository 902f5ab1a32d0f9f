import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import Database from 'libsql';
import { realPath } from '../../src/platform/paths.ts';
import { load } from '../support/sessions-in-process.js';
import { expect, test } from '../support/test.js';

const RECORDINGS = fileURLToPath(new URL('../fixtures/recordings', import.meta.url));
const RUNS = readdirSync(RECORDINGS).flatMap((agent) =>
  readdirSync(join(RECORDINGS, agent)).map((run) => `${agent}/${run}`),
);
const HOMES = { 'claude-code': '.claude', codex: '.codex' };

function install(world, run) {
  const folder = join(RECORDINGS, run);
  const expected = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  cpSync(folder, join(world.home, HOMES[expected.harness] ?? '.'), { recursive: true });
  if (existsSync(join(folder, 'opencode.sql'))) {
    mkdirSync(join(world.home, '.local/share/opencode'), { recursive: true });
    const database = new Database(join(world.home, '.local/share/opencode/opencode.db'));
    database.exec(readFileSync(join(folder, 'opencode.sql'), 'utf8'));
    database.close();
  }
  return expected;
}

const unique = (paths) => [...new Set(paths.map((path) => realPath(path)))].sort();

function summarise(activity) {
  const effects = activity.flatMap((one) => one.effects ?? []);
  const targets = effects.flatMap(({ targets }) => targets.map(({ path }) => path));
  const pathsOf = (kind) => activity.flatMap((one) => (one.kind === kind ? one.path : []));
  return {
    writes: unique([...pathsOf('edit'), ...targets.filter((path) => !path.includes('/.git/'))]),
    reads: unique([...pathsOf('read'), ...effects.flatMap(({ reads }) => reads)]),
    git: effects.flatMap(({ git }) => git),
  };
}

/** Claude Code's and Codex's recordings list runs, with paths relative to the shop and sub-agents mixed in. */
function sessionsOfRuns({ runs, cwd }, sessions) {
  const sessionOf = (own, subagent, id, parent) => {
    const listed = (key) => own.flatMap((run) => run[key]).filter((one) => one.subagent === subagent);
    const paths = (key) =>
      listed(key).flatMap(({ path, from = path }) => [path, from].map((one) => ({ path: resolve(cwd, one) })));
    const git = listed('git').map(({ args, dir }) => ({ argv: args, cwd: resolve(cwd, dir) }));
    return {
      id,
      cwd,
      parent,
      writes: paths('writes'),
      reads: paths('reads'),
      git,
      prompts: subagent ? undefined : own.map((run) => run.prompt),
    };
  };
  return [...new Set(runs.map((run) => run.sessionId))].flatMap((id) => {
    const own = runs.filter((run) => run.sessionId === id);
    const hasHelper = own.some((run) => run.writes.some(({ subagent }) => subagent));
    const helper = sessions.all.find(({ parent }) => parent === id);
    return [sessionOf(own, false, id, null), ...(hasHelper ? [sessionOf(own, true, helper?.id, id)] : [])];
  });
}

test.for(RUNS)('%s gives what happened', (run, { world }) => {
  const expected = install(world, run);
  const sessions = load(world, { everything: true });
  const wanted = expected.sessions ?? sessionsOfRuns(expected, sessions);

  expect(sessions.all.map(({ id }) => id).sort()).toEqual(wanted.map(({ id }) => id).sort());
  for (const { id, cwd, parent, writes, reads, git, prompts } of wanted) {
    // pi's recording names a fork's origin as its parent, but a fork is a peer of its origin.
    const delegator = run === 'pi/fork' ? undefined : (parent ?? undefined);
    expect(sessions.get(id)).toMatchObject({
      agent: expected.harness,
      cwd: realPath(cwd),
      status: 'ended',
      parent: delegator,
    });
    const activity = sessions.activity(id);
    expect(summarise(activity)).toEqual({
      writes: unique(writes.map(({ path }) => path)),
      reads: unique(reads.map((read) => read.path ?? read)),
      git: git.map(({ argv, cwd }) => ({ args: argv, cwd: realPath(cwd) })),
    });
    if (prompts) expect(activity.flatMap((one) => (one.kind === 'prompt' ? one.text : []))).toEqual(prompts);
    expect(load(world, { everything: true }).activity(id)).toEqual(activity);
  }
});

test.for(['codex/patch', 'codex/patch-0.130'])('%s keeps the text of a move that also edits', (run, { world }) => {
  install(world, run);
  const [moved] = load(world, { everything: true }).touches(realPath('/tmp/demo/shop/src/helpers.js'), 0);

  expect(moved.change).toEqual({
    kind: 'move',
    from: realPath('/tmp/demo/shop/src/util.js'),
    replacements: [
      {
        before: 'export const name = "util";\nexport const size = 1;\n',
        after: 'export const name = "util";\nexport const size = 2;\n',
        line: 1,
      },
    ],
  });
});

test("Claude Code's results say that a file is new, and where an edit was made", ({ world }) => {
  install(world, 'claude-code/basic');
  const sessions = load(world, { everything: true });
  const changeOf = (name) => sessions.touches(realPath('/tmp/demo/shop/src', name), 0).at(-1).change;

  expect(changeOf('discount.js').before).toBeNull();
  expect(changeOf('cart.js').replacements).toEqual([
    { before: '  return sum;', after: '  return Math.round(sum);', line: 4 },
  ]);
});
