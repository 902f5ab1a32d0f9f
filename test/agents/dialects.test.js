// The hooks of the agents that do not quite speak as Claude Code does, with payloads that they really sent.
import { mkdirSync, rmSync } from 'node:fs';
import { parseHookEvent } from '../../src/agents/hook-protocol.ts';
import { agentNamed } from '../../src/agents/index.ts';
import { countStarts, payloadOf } from '../support/agent-hooks.js';
import { describe, expect, test } from '../support/test.js';
import { writeLog } from './logs.js';

const eventOf = (world, agent, name, changes) =>
  parseHookEvent(payloadOf(world, agent, name, changes), agentNamed(agent).hooks.dialect);

test.for([
  ['gemini', 'SessionStart', { kind: 'start' }],
  ['gemini', 'BeforeAgent', { kind: 'prompt' }],
  ['gemini', 'BeforeTool-write_file', { kind: 'before', call: { tool: 'write_file' } }],
  ['gemini', 'AfterTool-replace-failed', { kind: 'after', hasFailed: true }],
  ['gemini', 'SessionEnd', { kind: 'end' }],
  ['copilot', 'PreToolUse-Edit-patch', { kind: 'before', call: { id: expect.stringMatching(/./) } }],
  [
    'qwen',
    'PreToolUse-write_file-subagent',
    { session: 'general-purpose-call_3070eb327831974e2635ea74', call: { id: 'call_bcdc1076cbf5707809b81db4' } },
  ],
])("%s's %s is understood", ([agent, name, event], { world }) => {
  expect(eventOf(world, agent, name)).toMatchObject(event);
});

test("Qwen's empty prompt after a tool call is no event", ({ world }) => {
  expect(eventOf(world, 'qwen', 'UserPromptSubmit-after-tool')).toBeUndefined();
});

test('after a resume, a Gemini session is the one whose log the hook names', ({ world }) => {
  const transcript_path = writeLog(world, 'gemini', []);

  expect(eventOf(world, 'gemini', 'BeforeAgent', { transcript_path }).session).toBe('s1');
});

describe.for([
  [
    'gemini',
    '.gemini/settings.json',
    ['BeforeTool-read_file', 'AfterTool-read_file', 'BeforeTool-run_shell_command-subfolder'],
    'BeforeTool-run_shell_command-commit',
  ],
  [
    'qwen',
    '.qwen/settings.json',
    [
      'PreToolUse-read_file',
      'PostToolUse-read_file',
      'UserPromptSubmit-after-tool',
      'PreToolUse-run_shell_command-subfolder',
    ],
    'PreToolUse-run_shell_command-commit',
  ],
  ['copilot', '.copilot/hooks/elbowroom.json', ['PreToolUse-Read', 'PostToolUse-Read'], 'PreToolUse-Bash'],
])('the hook of %s', ([agent, settings, harmless, judged]) => {
  async function install(world) {
    mkdirSync(`${world.home}/.${agent}`);
    await world.guard('hooks');
    const { command } = JSON.parse(world.text(`../home/${settings}`)).hooks.SessionStart[0].hooks[0];
    return (name) => world.sh(command, { input: JSON.stringify(payloadOf(world, agent, name)) });
  }

  test('starts Node only where there is something to decide', async ({ world }) => {
    const fire = await install(world);
    await fire(harmless[0]);
    const starts = countStarts(world);

    for (const name of harmless) await fire(name);
    expect(starts()).toBe(0);
    await fire(judged);
    expect(starts()).toBe(1);
  });

  test('passes in silence when the program crashes, or it or the data folder is gone', async ({ world }) => {
    const fire = await install(world);
    const data = `${world.home}/.local/share/elbowroom`;
    const silence = { status: 0, told: '' };

    world.put(`${data}/launcher`, '#!/bin/sh\necho broken >&2; exit 70\n');
    expect(await fire(judged)).toMatchObject({ status: 0, stderr: '', stdout: expect.not.stringContaining('deny') });
    world.put(`${data}/launcher`, '#!/bin/sh\nexec /gone/node\n');
    expect(await fire(judged)).toMatchObject(silence);
    rmSync(data, { recursive: true });
    expect(await fire(judged)).toMatchObject(silence);
  });
});
