import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diagnoseTrust } from '../../src/agents/codex/hook-trust.ts';

// The hashes that Codex 0.177.3 stored for this command.
const COMMAND = '/bin/sh /mnt/home/.local/share/elbowroom/hooks/agent-hook codex 2>/dev/null || true';
const HASHES = {
  pre_tool_use: 'a4df58bcea0c46c1c646ae57907c47c7b04d62d47cd29a4772e2d1256cacf894',
  session_end: 'bb7178b92dffbcbcb1339b198ef3033a03d1f69b513a29687f215c25fe18e503',
};

function diagnose({ command = COMMAND, before = [], extra = '' }) {
  const [hooks, config] = ['hooks.json', 'config.toml'].map((name) => join(process.env.HOME, name));
  const ours = { hooks: [{ type: 'command', command }] };
  writeFileSync(hooks, JSON.stringify({ hooks: { PreToolUse: [...before, ours], SessionEnd: [ours] } }));
  const trust = ([event, hash]) => `[hooks.state."${hooks}:${event}:0:0"]\ntrusted_hash = "sha256:${hash}"\n`;
  writeFileSync(config, Object.entries(HASHES).map(trust).join('') + extra);
  return diagnoseTrust(hooks, config);
}

test('hooks are trusted when Codex has stored their hashes', () => {
  expect(diagnose({})).toEqual({ ok: true, what: 'codex trusts the hooks' });
});

test.for([
  ['a changed command', { command: `${COMMAND};` }, 'hooks: PreToolUse, SessionEnd'],
  ['a changed position', { before: [{ hooks: [] }] }, 'hooks: PreToolUse'],
  ['a disabled hook', { extra: 'enabled = false\n' }, 'hooks: SessionEnd'],
  ['the feature being off', { extra: '[features]\nhooks = false\n' }, 'runs no hooks'],
])('%s is found', ([, settings, ending]) => {
  expect(diagnose(settings)).toMatchObject({ ok: false, what: expect.stringMatching(`${ending}$`) });
});
