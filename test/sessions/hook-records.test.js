import { beforeEach, vi } from 'vitest';
import { recordCall, recordCallEnd, recordSession } from '../../src/sessions/activity/hook-records.ts';
import { processRef } from '../../src/platform/processes.ts';
import { commandsOf, editsOf, load } from '../support/sessions-in-process.js';
import { codex } from '../support/stand-ins/codex.js';
import { pi } from '../support/stand-ins/pi.js';
import { expect, test } from '../support/test.js';

const host = processRef(process.pid);
beforeEach(({ world }) => void vi.stubEnv('HOME', world.home));

function hooked(world, agent, makeFormat) {
  const format = makeFormat({ home: world.home, cwd: world.root });
  format.begin();
  format.prompt('Work');
  recordSession({ id: format.id, agent, cwd: world.root, host, log: format.log });
  const before = (call, ...actions) => recordCall({ session: format.id, call, at: Date.now(), actions });
  const after = (call, outcome) => recordCallEnd({ session: format.id, call, at: Date.now(), outcome });
  return { ...format, before, after };
}

const writing = (path) => ({ kind: 'edit', path, change: { kind: 'write', content: 'text\n' } });

test('a session with no log is known by its hooks alone, until they report its end', ({ world }) => {
  const report = { id: 'ephemeral', agent: 'pi', cwd: world.root, host };
  recordSession(report);
  recordCall({ session: 'ephemeral', call: '1', at: Date.now(), actions: [writing(world.path('a.txt'))] });
  expect(load(world).get('ephemeral')).toMatchObject({ status: 'busy', hooked: true });
  expect(load(world).touches(world.path('a.txt'), Date.now())).toHaveLength(1);

  recordSession({ ...report, ended: true });
  expect(load(world).get('ephemeral').status).toBe('ended');
});

test('a write counts from its hook, once, and not after its log says that it failed', ({ world }) => {
  const ann = hooked(world, 'pi', pi);
  const call = { id: '1', name: 'write', input: { path: 'a.txt', content: 'text\n' } };
  ann.before('1', writing(world.path('a.txt')));
  expect(editsOf(load(world), ann.id)).toHaveLength(1);
  ann.call(call);
  expect(editsOf(load(world), ann.id)).toHaveLength(1);
  ann.result(call, { status: 1, told: 'Permission denied' });
  expect(editsOf(load(world), ann.id)).toEqual([]);
});

test('a command that a hook refused is no activity, whatever the log makes of it', ({ world }) => {
  const ann = hooked(world, 'pi', pi);
  const call = { id: '1', kind: 'sh', name: 'bash', input: { command: 'rm -r src' } };
  ann.call(call);
  ann.before('1', { kind: 'command', text: 'rm -r src', cwd: world.root, background: false });
  ann.after('1', 'refused');
  ann.result(call, { status: 1, told: 'blocked' });

  expect(commandsOf(load(world), ann.id)).toEqual([]);
});

test('a Codex script is an unknown command while it runs, and a patch in it that did not match is dropped', async ({
  world,
}) => {
  const ann = hooked(world, 'codex', codex);
  await expect.poll(() => Date.now()).toBeGreaterThan(Date.now());
  const call = { id: '1', kind: 'edit' };
  ann.call(call);
  ann.before('1', writing(world.path('a.txt')));
  expect(commandsOf(load(world), ann.id)).toMatchObject([{ text: '', effects: { couldWrite: true } }]);
  ann.result(call, { status: 1 });

  expect(load(world).activity(ann.id)).toMatchObject([{ kind: 'prompt' }]);
});

test('a heredoc patch that the hooks saw twice is one edit', ({ world }) => {
  const ann = hooked(world, 'codex', codex);
  const call = { id: 'outer', kind: 'write', path: world.path('a.txt') };
  ann.call(call);
  ann.before('outer', writing(call.path));
  ann.after('outer', 'refused');
  ann.before('inner', writing(call.path));
  ann.after('inner', 'done');
  load(world);
  ann.result(call, { status: 0, after: 'text\n' });

  expect(editsOf(load(world), ann.id)).toHaveLength(1);
});
