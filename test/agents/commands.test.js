// Tools that run a command under another name, in another shell, or in a folder that the call does not name.
import { agentNamed } from '../../src/agents/index.ts';
import { parseHookEvent } from '../../src/agents/hook-protocol.ts';
import { expect, test } from '../support/test.js';
import { activityIn, touchesIn } from './logs.js';

const command = 'rm cart.js';
const targetsOf = ({ effects }) => effects.targets.map(({ path }) => path);

test.for([
  ['claude-code', 'Monitor', { command }],
  ['qwen', 'tool_call', { name: 'monitor', arguments: { command } }],
  ['gemini', 'run_shell_command', { command, is_background: true }],
  ['copilot', 'bash', { command, mode: 'async' }],
])("%s's %s runs a command in the background", ([agent, ...call], { world }) => {
  const [run] = touchesIn(world, agent, [call]);

  expect([run.background, targetsOf(run)]).toEqual([true, [world.path('cart.js')]]);
});

test.for([
  ['claude-code', 'PowerShell', { command }],
  ['dsh', 'pwsh', { command }],
  ['pi', 'powershell', { command }],
  ['copilot', 'powershell', { command }],
  ['codex', 'shell', { command: [String.raw`C:\Windows\powershell.exe`, '-NoProfile', '-Command', command] }],
])("%s's %s is a command with unknown effects", ([agent, ...call], { world }) => {
  expect(touchesIn(world, agent, [call])).toMatchObject([
    { text: command, effects: { targets: [], couldWrite: true } },
  ]);
});

test.for([
  ['codex', 'exec_command', { cmd: command }],
  ['opencode', 'bash', { command }],
  ['gemini', 'run_shell_command', { command }],
])("%s's usual shell is PowerShell on a Windows drive, and only there", ([agent, tool, input]) => {
  const isOpaqueIn = (cwd) => agentNamed(agent).translate(tool, input, cwd)[0].isOpaque;

  expect([String.raw`C:\shop`, 'c:/shop', String.raw`\\?\C:\shop`, '/shop'].map(isOpaqueIn)).toEqual([
    true,
    true,
    true,
    undefined,
  ]);
});

test('ExitWorktree is the removal of the linked worktree that the session is in, if it removes one', async ({
  world,
}) => {
  await world.must("git worktree add -qb vat '../my vat'");
  const textsOf = (input, cwd) =>
    agentNamed('claude-code')
      .translate('ExitWorktree', input, world.path(cwd))
      .map(({ text }) => text);
  const root = `'${world.path('../my vat')}'`;

  expect(textsOf({ action: 'remove', discard_changes: true }, '../my vat/src')).toEqual([
    `git worktree remove --force ${root}`,
  ]);
  expect(textsOf({ action: 'remove' }, '../my vat')).toEqual([`git worktree remove ${root}`]);
  expect(textsOf({ action: 'keep' }, '../my vat')).toEqual([]);
  expect(textsOf({ action: 'remove' }, '.')).toEqual([]);
});

const bash = (text, ...result) => ['bash', { command: text }, ...result];

test.for([
  ['follows cd', [bash('cd src')], 'src/cart.js'],
  ['follows one cd after another', [bash('cd src && ls'), bash('cd ..')], 'cart.js'],
  ['stays where it is for a subshell', [bash('(cd src && ls)')], 'cart.js'],
  ['stays where it is for a refused call', [bash('cd src', 'Denied.', { isError: true })], 'cart.js'],
  ['starts over after a reset', [bash('cd src'), bash('exit', 'The persistent bash shell was reset.')], 'cart.js'],
  ['starts over after a resume', [bash('cd src'), { type: 'session/end-seed', time: 1, data: {} }], 'cart.js'],
])("DSH's persistent shell %s", ([, earlier, removed], { world }) => {
  const runs = touchesIn(world, 'dsh', [...earlier, bash(command)], { header: { agentPreset: 'minimal' } });

  expect(targetsOf(runs.at(-1))).toEqual([world.path(removed)]);
});

test("DSH's usual shell starts afresh for each call", ({ world }) => {
  const calls = ['cd src', command].map((text) => ['bash', { command: text, description: 'Tidy' }]);

  expect(targetsOf(touchesIn(world, 'dsh', calls, { header: { agentPreset: 'standard' } })[1])).toEqual([
    world.path('cart.js'),
  ]);
});

test("a hook learns the persistent shell's folder from the commands before", ({ world }) => {
  const { hooks, translate } = agentNamed('dsh');
  const payload = {
    hook_event_name: 'PreToolUse',
    session_id: 's1',
    cwd: world.root,
    tool_name: 'bash',
    tool_input: { command },
  };

  const { call, cwd } = parseHookEvent(
    { ...payload, earlier_commands: ['cd /', `cd ${world.root}`, 'cd src'] },
    hooks.dialect,
  );

  expect(translate(call.tool, call.input, cwd)).toMatchObject([{ cwd: world.path('src') }]);
});

test.for([
  ['claude-code', { type: 'user', cwd: '/', message: { content: `<bash-input>${command}</bash-input>` } }],
  [
    'codex',
    {
      type: 'event_msg',
      payload: { type: 'item_completed', item: { type: 'CommandExecution', id: 'e', command, source: 'user_shell' } },
    },
  ],
  ['pi', { type: 'message', message: { role: 'bashExecution', command } }],
  ['gemini', { id: 'm', type: 'user', content: [{ text: `I ran the following shell command:\n${command}` }] }],
  ['copilot', { type: 'tool.user_requested', data: { toolCallId: 'c', toolName: 'bash', arguments: { command } } }],
])('a command that the person types into %s is no activity of the session', ([agent, row], { world }) => {
  expect(activityIn(world, agent, [row])).toEqual([]);
});
