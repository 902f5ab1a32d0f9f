// A person's `!command` runs as a child of the agent, with nearly the variables of a tool call.
import { DEFAULTS } from '../../src/config/config.ts';
import { inScope } from '../../src/platform/scope.ts';
import { findCaller } from '../../src/sessions/caller/caller.ts';
import { loadSessions } from '../../src/sessions/load.ts';
import { claudeCode } from '../support/stand-ins/claude-code.js';
import { codex } from '../support/stand-ins/codex.js';
import { opencode } from '../support/stand-ins/opencode.js';
import { startProcess } from '../support/stand-ins/process.js';
import { expect, test } from '../support/test.js';
import { untilClocksAgree } from './clocks.js';

const typedInto = ({ id }) => ({ kind: 'person', evidence: 'typed', typedInto: [id] });

/** An agent in the middle of a turn, whose log and children the test drives apart. */
async function startAgent(world, makeFormat) {
  const log = makeFormat({ home: world.home, cwd: world.root });
  const host = await startProcess(world, { ...log, cwd: world.root, env: world.env });
  log.begin(host.pid, 'Work');
  log.prompt('Work');

  /** Starts a command, and gives a way to ask who is calling from inside it. */
  async function start(variables, command = 'echo $$ >../pid; sleep 600') {
    const env = { ...world.env, ...log.env(host.pid), ...variables };
    world.put('../pid', '');
    void host.run({ command, cwd: world.root, env });
    await expect.poll(() => world.text('../pid')).toContain('\n');
    const scope = { env, pid: Number(world.text('../pid')), deadline: Infinity };
    return (meanwhile = () => {}) =>
      inScope(scope, () => {
        const sessions = loadSessions(DEFAULTS);
        meanwhile();
        return findCaller(sessions);
      });
  }
  const call = () => log.call({ id: 'call', name: log.tools.sh('make')[0], input: { command: 'make' } });
  return { log, start, call };
}

test("in Claude Code, only a command that begins between turns is the person's", async ({ world }) => {
  const { log, start, call } = await startAgent(world, claudeCode);
  const background = await start();
  await untilClocksAgree();
  const notLoggedYet = await start();
  expect(notLoggedYet()).toMatchObject({ candidates: [log.id], evidence: 'variables' });

  log.idle('Done.');
  await untilClocksAgree();
  const ownHook = await start({ CLAUDE_PROJECT_DIR: world.root });
  const detached = await start({}, "(sh -c 'echo $$ >../pid; sleep 600' &)");
  const typed = await start();
  expect([background, ownHook, detached].map((ask) => ask().kind)).toEqual(['agent', 'agent', 'agent']);
  expect(typed()).toEqual(typedInto(log));

  const wholeTurnIsLate = await start();
  expect(wholeTurnIsLate(call).kind).toBe('agent');
});

test("in Codex, a command without the variables of a tool call is the person's", async ({ world }) => {
  const { log, start, call } = await startAgent(world, codex);
  log.idle('Done.');
  const background = await start();
  const cleared = await start({ CODEX_CI: undefined, CODEX_THREAD_ID: undefined });
  const typed = await start({ CODEX_CI: undefined });
  expect([background(), cleared(), typed()]).toMatchObject([
    { kind: 'agent' },
    { evidence: 'ancestor' },
    typedInto(log),
  ]);

  call();
  expect(typed().kind).toBe('agent');
});

test("in opencode, a command in a turn without a call is the person's", async ({ world }) => {
  const { log, start, call } = await startAgent(world, opencode);
  log.idle('Done.');
  await untilClocksAgree();
  const plugin = await start();
  expect(plugin().kind).toBe('agent');

  log.prompt('The following tool was executed by the user');
  await untilClocksAgree();
  const typed = await start();
  expect([plugin().kind, typed()]).toEqual(['agent', typedInto(log)]);

  call();
  expect(typed().kind).toBe('agent');
});
