// A gate reads a long log from its end. Whatever it is asked, it must answer as if it had read all.
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, vi } from 'vitest';
import { currentScope, inScope } from '../../src/platform/scope.ts';
import { recordCall, recordCallEnd, recordSession } from '../../src/sessions/activity/hook-records.ts';
import { editsOf, load } from '../support/sessions-in-process.js';
import { claudeCode } from '../support/stand-ins/claude-code.js';
import { codex } from '../support/stand-ins/codex.js';
import { pi } from '../support/stand-ins/pi.js';
import { expect, test } from '../support/test.js';

const TURNS = 150;
const MINUTE = 60_000;

afterEach(() => vi.useRealTimers());

const asGate = (work) => inScope({ ...currentScope(), deadline: Date.now() + 10 * MINUTE }, work);

const bytesBelow = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => statSync(join(folder, name)))
    .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);

function logWrite(format, path, content) {
  const [name, input] = format.tools.write(path, content);
  const call = { id: crypto.randomUUID(), kind: 'write', name, input, path };
  format.call(call);
  format.result(call, { status: 0, told: '', before: null, after: content });
  return call;
}

/** Some megabytes of log, in which turn `n` writes the file `n` at `times[n]`. */
function longSession(world, agent, makeFormat, { cwd = world.root, pathOf = (n) => world.path(`${n}.txt`) } = {}) {
  const times = Array.from({ length: TURNS }, (_, n) => Date.now() - (TURNS - n) * MINUTE);
  vi.stubEnv('HOME', world.home);
  vi.setSystemTime(times[0]);
  const format = makeFormat({ home: world.home, cwd });
  format.begin(process.pid, 'A long task');
  for (const [n, at] of times.entries()) {
    vi.setSystemTime(at);
    format.prompt(`Write file ${n}`);
    logWrite(format, pathOf(n), `${n} `.repeat(1000).slice(0, 2000));
    format.idle('Written. '.repeat(1500));
  }
  vi.useRealTimers();
  recordSession({ id: format.id, agent, cwd, log: format.log });
  return { ...format, times };
}

test.for([
  ['claude-code', claudeCode],
  ['codex', codex],
  ['pi', pi],
])('a gate reads a long %s log only as far back as it is asked', ([agent, makeFormat], { world }) => {
  const { id, times } = longSession(world, agent, makeFormat);
  // Otherwise its status would follow the agents that other tests start and end.
  recordSession({ id, agent, cwd: world.root, ended: true });
  const cache = join(world.home, '.cache');
  const whole = load(world);
  const [session, activity, cacheBytes] = [{ ...whole.get(id) }, whole.activity(id), bytesBelow(cache)];
  rmSync(cache, { recursive: true });

  asGate(() => {
    const sessions = load(world);
    const [latest] = sessions.changedPaths([id], world.root);
    expect(latest).toBe(world.path('149.txt'));
    expect(sessions.get(id)).toEqual(session);
    expect(bytesBelow(cache)).toBeLessThan(cacheBytes / 20);

    expect(sessions.touches(world.path('130.txt'), times[130])).toHaveLength(1);
    expect(bytesBelow(cache)).toBeLessThan(cacheBytes / 2);
    expect([...load(world).changedPaths([id], world.root)]).toEqual(times.map((_, n) => world.path(`${149 - n}.txt`)));
    expect(load(world).activity(id)).toEqual(activity);
  });
});

test('a call that only a hook saw is found in the part of the log where it belongs', ({ world }) => {
  const { id, times } = longSession(world, 'pi', pi);
  const actions = [{ kind: 'edit', path: world.path('nested.txt'), change: { kind: 'write', content: 'text\n' } }];
  recordCall({ session: id, call: 'nested', at: times[70] + 1, actions });
  recordCallEnd({ session: id, call: 'nested', at: times[70] + 2, outcome: 'done' });

  expect(asGate(() => load(world).touches(world.path('nested.txt'), 0))).toMatchObject([{ endedAt: times[70] + 2 }]);
});

test('the past of a session elsewhere is read only if it names this worktree', ({ world }) => {
  world.put('../blog/README.md', '');
  const cwd = world.path('../blog');
  const stranger = longSession(world, 'pi', pi, { cwd, pathOf: (n) => `${n}.txt` });
  asGate(() => {
    expect(load(world).touches(world.path('README.md'), 0)).toEqual([]);
    expect(load(world).worksIn(stranger.id, world.root)).toBe(false);
    expect(bytesBelow(join(world.home, '.cache'))).toBeLessThan(50_000);
  });

  const visitor = longSession(world, 'pi', pi, { cwd, pathOf: (n) => (n === 40 ? '../shop/README.md' : `${n}.txt`) });
  expect(asGate(() => load(world).worksIn(visitor.id, world.root))).toBe(true);
});

test('a long text that is written again and again is stored once by the hooks and once in the cache', ({ world }) => {
  vi.stubEnv('HOME', world.home);
  const [path, content] = [world.path('big.txt'), 'A line of a large file.\n'.repeat(4000)];
  const format = pi({ home: world.home, cwd: world.root });
  format.begin();
  recordSession({ id: format.id, agent: 'pi', cwd: world.root, log: format.log });
  for (let n = 0; n < 6; n++) {
    const actions = [{ kind: 'edit', path, change: { kind: 'write', content } }];
    // The hook comes before the call's result. A later time would make it a new call under the same id.
    const at = Date.now();
    recordCall({ session: format.id, call: n < 5 ? logWrite(format, path, content).id : 'unlogged', at, actions });
    load(world);
  }

  expect(editsOf(load(world), format.id).map(({ change }) => change.content)).toEqual(Array(6).fill(content));
  for (const folder of ['.cache', '.local'])
    expect(bytesBelow(join(world.home, folder))).toBeLessThan(content.length * 1.2);
});
