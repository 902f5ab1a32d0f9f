import { readdirSync, readFileSync, rmSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { vi } from 'vitest';
import { worktreeOf } from '../../src/git/locate.ts';
import { OutOfTime } from '../../src/platform/deadline.ts';
import { commandsOf, editsOf, load } from '../support/sessions-in-process.js';
import { pi } from '../support/stand-ins/pi.js';
import { startProcess } from '../support/stand-ins/process.js';
import { expect, test } from '../support/test.js';
import { currentScope, inScope } from '../../src/platform/scope.ts';

function logWrite(format, name, content = 'text\n') {
  const call = { id: crypto.randomUUID(), name: 'write', input: { path: name, content } };
  format.call(call);
  format.result(call, { status: 0, told: '' });
}

/** A pi log with that many writes, and no process. */
function pastSession(world, writes, { home = world.home, content } = {}) {
  const format = pi({ home, cwd: world.root });
  format.begin();
  for (let n = 0; n < writes; n++) logWrite(format, `file${n}.txt`, content);
  return format;
}

function cacheFiles(world) {
  const folder = join(world.home, '.cache');
  return readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());
}

test('a long history is found again page by page', ({ world }) => {
  const past = pastSession(world, 300);
  load(world);
  logWrite(past, 'file7.txt', 'again\n');

  const sessions = load(world);
  expect(sessions.touches(world.path('file7.txt'), 0).map(({ change }) => change.content)).toEqual([
    'text\n',
    'again\n',
  ]);
  expect(sessions.touches(world.path('file7.txt'), Date.now() + 1)).toEqual([]);
  expect(editsOf(sessions, past.id)).toHaveLength(301);
});

test("a growing log's last rows count at once, and are cached when it has gone quiet", ({ world, onTestFinished }) => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const past = pastSession(world, 1);
  load(world);
  const isCached = () => cacheFiles(world).some((path) => readFileSync(path, 'utf8').includes('late.txt'));
  logWrite(past, 'late.txt');

  expect([...load(world).changedPaths([past.id], world.root)]).toContain(world.path('late.txt'));
  expect(load(world).touches(world.path('late.txt'), 0)).toHaveLength(1);
  expect(isCached()).toBe(false);

  vi.setSystemTime(Date.now() + 10_000);
  load(world);

  expect(isCached()).toBe(true);
});

test.for([
  ['cut short', (path) => truncateSync(path, statSync(path).size >> 1)],
  ['garbage', (path) => writeFileSync(path, '{"sessions":7}\n[]\n')],
  ['missing its pages', (path) => /state$|known-/.test(path) || rmSync(path)],
])('a cache that is %s is rebuilt', ([, damage], { world }) => {
  const past = pastSession(world, 300);
  load(world);
  cacheFiles(world).forEach(damage);

  expect(editsOf(load(world), past.id)).toHaveLength(300);
});

test('a log that was truncated or rewritten is read afresh', ({ world }) => {
  const past = pastSession(world, 3);
  load(world);
  const text = readFileSync(past.log, 'utf8');
  writeFileSync(past.log, text.replaceAll('"file', '"renamed'));
  expect(editsOf(load(world), past.id)[0].path).toBe(world.path('renamed0.txt'));

  writeFileSync(past.log, `${text.split('\n')[0]}\n`);
  expect(editsOf(load(world), past.id)).toEqual([]);
});

test('a read that runs out of time keeps its progress', ({ world }) => {
  const past = pastSession(world, 200, { content: 'x'.repeat(10_000) });
  let attempts = 0;
  const catchUp = () => {
    try {
      return inScope({ ...currentScope(), deadline: 0 }, () => load(world, { everything: true }));
    } catch (error) {
      expect([error instanceof OutOfTime, ++attempts < 10]).toEqual([true, true]);
      return catchUp();
    }
  };
  const sessions = catchUp();

  expect(attempts).toBeGreaterThan(1);
  expect(editsOf(sessions, past.id)).toHaveLength(200);
});

test('where the home takes no cache, the git folder does, and without either all is still read', ({ world }) => {
  const past = pastSession(world, 300);
  world.put('../home/.cache', 'a file in the way');
  expect(editsOf(load(world), past.id)).toHaveLength(300);

  world.put('.git/elbowroom/guarded', '');
  expect(editsOf(load(world, { repository: worktreeOf(world.root) }), past.id)).toHaveLength(300);
  expect(readdirSync(world.path('.git/elbowroom/cache'))).toHaveLength(1);
});

test('readers that race agree', async ({ world }) => {
  const past = pastSession(world, 300);
  const answers = await Promise.all(Array.from({ length: 6 }, () => world.json(`session ${past.id}`)));

  expect(answers.map(({ writes }) => writes.length)).toEqual(Array(6).fill(300));
});

test('old logs are left alone, until one of them is resumed', async ({ world }) => {
  const old = Array.from({ length: 150 }, () => pastSession(world, 1));
  for (const { log } of old) utimesSync(log, 1000, 1000);
  expect(load(world).all).toEqual([]);

  await startProcess(world, { title: 'pi', cwd: world.root, env: world.env });
  expect(load(world).all).toEqual([]);
  old[70].prompt('Go on');
  expect(load(world).all).toMatchObject([{ id: old[70].id, status: 'busy' }]);
  expect(load(world, { everything: true }).all).toHaveLength(150);
});

test('a session that ended long ago is found by the start of its id', ({ world }) => {
  const [past, other] = [pastSession(world, 2), pastSession(world, 1)];
  for (const { log } of [past, other]) utimesSync(log, 1000, 1000);
  const sessions = load(world);
  expect([sessions.all, sessions.find('no-such-id')]).toEqual([[], []]);

  expect(sessions.find(past.id.slice(0, -4))).toMatchObject([{ id: past.id, status: 'ended' }]);
  expect(sessions.touches(world.path('file1.txt'), 0)).toMatchObject([{ session: past.id }]);
});

test('among many projects, a session is found as soon as its agent runs', async ({ world }) => {
  const projects = Array.from({ length: 30 }, (_, n) => {
    const cwd = world.path(`../project${n}`);
    world.put(`${cwd}/README.md`, '');
    const format = pi({ home: world.home, cwd });
    format.begin();
    for (const path of [format.log, dirname(format.log)]) utimesSync(path, 1000, 1000);
    return { cwd, format };
  });
  const [resumed, fresh] = projects;
  await startProcess(world, { title: 'pi', cwd: resumed.cwd, env: world.env });
  resumed.format.prompt('Go on');
  expect(load(world).all).toMatchObject([{ id: resumed.format.id, status: 'busy' }]);

  await startProcess(world, { title: 'pi', cwd: fresh.cwd, env: world.env });
  const begun = pi({ home: world.home, cwd: fresh.cwd });
  begun.begin();
  begun.prompt('Begin');

  expect(load(world).get(begun.id)).toMatchObject({ status: 'busy' });
  expect(load(world, { everything: true }).all).toHaveLength(31);
});

test('logs are found through a home variable, and through logRoots with a wildcard', ({ world }) => {
  const [first, second] = ['one', 'two'].map((name) => pastSession(world, 1, { home: join(world.dir, 'homes', name) }));
  expect(load(world).all).toEqual([]);
  const found = load(world, { config: { logRoots: { pi: [join(world.dir, 'homes/*/.pi/agent')] } } });
  expect(found.all.map(({ id }) => id).sort()).toEqual([first.id, second.id].sort());

  vi.stubEnv('PI_CODING_AGENT_DIR', join(world.dir, 'homes/one/.pi/agent'));
  expect(load(world).all).toMatchObject([{ id: first.id }]);
});

test('a command touches what it names by folder or by pattern', async ({ world, session }) => {
  const ann = await session('pi');
  await ann.sh("sed -i 's/x/y/' src/*.js");
  await ann.sh('rm -rf dist');

  const sessions = load(world);
  const [sed, rm] = commandsOf(sessions, ann.id);
  expect(['src/cart.js', 'dist/a/.b', 'src/a.txt'].map((path) => sessions.touches(world.path(path), 0))).toEqual([
    [sed],
    [rm],
    [],
  ]);
});

test('a session works where it runs and where it edits, but not in a worktree around those', async ({
  world,
  session,
}) => {
  await world.must('git worktree add -q inner release && git worktree add -qb side ../side');
  const ann = await session('pi', { cwd: 'inner' });
  await ann.write(world.path('../side/new.txt'), 'text\n');

  const sessions = load(world);
  expect(['inner', '../side', '.'].map((root) => sessions.worksIn(ann.id, world.path(root)))).toEqual([
    true,
    true,
    false,
  ]);
});

test("short ids are unique, and leave out DSH's prefix", async ({ world, session }) => {
  const [ann, bob, cat] = [await session('pi'), await session('codex'), await session('dsh')];

  const sessions = load(world);
  for (const { id } of [ann, bob, cat]) expect(sessions.find(sessions.shortId(id))).toMatchObject([{ id }]);
  expect(sessions.shortId(cat.id)).toBe(cat.id.slice('session-'.length).slice(0, 8));
});
