import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { hooks as claude } from '../../src/agents/claude-code/hooks.ts';
import { hooks as codex } from '../../src/agents/codex/hooks.ts';
import { hooks as copilot } from '../../src/agents/copilot/hooks.ts';
import { hooks as dsh } from '../../src/agents/dsh/hooks.ts';
import { hooks as gemini } from '../../src/agents/gemini/hooks.ts';
import { hooks as opencode } from '../../src/agents/opencode/hooks.ts';
import { hooks as pi } from '../../src/agents/pi/hooks.ts';
import { hooks as qwen } from '../../src/agents/qwen/hooks.ts';

const ALL = { hooks: true, mcp: true };
const NONE = { hooks: false, mcp: false };
const at = (path) => join(process.env.HOME, path);
const text = (path) => readFileSync(at(path), 'utf8');
const files = () => readdirSync(at(''), { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

function apply(agent, wanted) {
  for (const { path, content } of agent.plan(wanted)) {
    if (content === undefined) rmSync(path);
    else write(path, content);
  }
}

afterEach(() => {
  vi.unstubAllEnvs();
  for (const name of readdirSync(at(''))) rmSync(at(name), { recursive: true });
});

const THEIR_HOOK = '{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "mine" }] }';
const JSON_FILES = [
  '',
  '{}',
  '{\n}\n',
  '{"model":"opus"}',
  '{ "hooks": {}, "mcp": { }, "mcpServers": {} }\n',
  '{\n  // only a comment\n}\n',
  '\uFEFF{\r\n\t"z": [1,2],\r\n\r\n\t"a": 1.0 // why\r\n}',
  `{\n    "hooks": {\n        "PreToolUse": [${THEIR_HOOK}],\n        "SessionEnd": []\n    },\n    "env": {}\n}\n`,
];
const json = (content) => {
  const errors = [];
  const value = parseJsonc(content, errors, { allowTrailingComma: true });
  expect(errors).toEqual([]);
  return value;
};
const hasHook = (content) => json(content).hooks.PreToolUse.at(-1).hooks[0].command.includes('agent-hook');
const hasServer = (content) => json(content).mcpServers.elbowroom.args[0] === 'mcp';

const FORMATS = [
  [claude, '.claude/settings.json', hasHook, JSON_FILES, ['{"a":', '[]', '{"a":1,}', '{"hooks":[]}']],
  [claude, '.claude.json', hasServer, JSON_FILES, ['nonsense']],
  [codex, '.codex/hooks.json', hasHook, JSON_FILES, ['{"hooks":{"PreToolUse":{}}}']],
  [
    gemini,
    '.gemini/settings.json',
    (content) => hasServer(content) && json(content).hooks.BeforeTool[0].hooks[0].timeout === 10_000,
    JSON_FILES,
    ['{'],
  ],
  [
    gemini,
    '.gemini/.env',
    (content) => /^BASH_ENV='.*bash-env'/m.test(content),
    ['', 'KEY=1', '\uFEFF# mine\r\nKEY=1\r\n'],
    [],
  ],
  [qwen, '.qwen/settings.json', (content) => hasHook(content) && hasServer(content), JSON_FILES, ['{"hooks":7}']],
  [copilot, '.copilot/hooks/elbowroom.json', (content) => hasHook(content) && json(content).version === 1, [''], ['{']],
  [copilot, '.copilot/mcp-config.json', hasServer, JSON_FILES, ['{']],
  [pi, '.pi/agent/mcp.json', hasServer, JSON_FILES, ['{']],
  [
    opencode,
    '.config/opencode/opencode.jsonc',
    (content) => json(content).mcp.elbowroom.type === 'local',
    [...JSON_FILES, '{\n  "mcp": {\n    "x": {},\n  },\n}\n'],
    ['{,}'],
  ],
  [
    codex,
    '.codex/config.toml',
    (content) => parseToml(content).mcp_servers.elbowroom.args[0] === 'mcp',
    ['', 'model = "x"', '\uFEFF# mine\r\n[mcp_servers.other]\r\ncommand = "x"\r\n\r\n'],
    ['model = ', 'mcp_servers = { a = { command = "x" } }'],
  ],
  [
    dsh,
    '.dsh/cordis.patch.yml',
    (content) => parseYaml(content, { logLevel: 'error' }).at(-2).insert[0].id === 'elbowroom',
    [
      '[]\n',
      '# nothing yet\n[]',
      '[{id: a,   disabled: true}]\n',
      '\uFEFF# mine\r\n  - id: a   # why\r\n    config: {x: !!js process.env.X}\r\n# end',
      '- insert:\n    - id: theirs\n      name: /x.mjs\n',
    ],
    ['a: 1', '- [', '- a\n---\n- b\n'],
  ],
];

describe.for(FORMATS)('%$: settings in $1', ([agent, path, isInstalled, originals, broken]) => {
  test.for(originals)('%j is merged into once, and comes back byte for byte', (original) => {
    write(at(path), original);
    apply(agent, ALL);
    expect(isInstalled(text(path).replace(/^\uFEFF/, ''))).toBe(true);
    expect(text(path).startsWith('\uFEFF')).toBe(original.startsWith('\uFEFF'));
    if (original.includes('\r\n')) expect(text(path)).not.toMatch(/[^\r]\n/);
    expect(agent.plan(ALL)).toEqual([]);
    expect(agent.plan({ hooks: true, mcp: undefined })).toEqual([]);

    apply(agent, NONE);
    expect(text(path)).toBe(original);
    expect(files()).toHaveLength(1);
  });

  test.for(broken)('%j is refused by name, and does not stop an uninstall', (content) => {
    write(at(path), content);
    expect(() => agent.plan(ALL)).toThrow(at(path));
    expect(agent.plan(NONE)).toEqual([]);
  });
});

test.for([claude, codex, dsh, pi, opencode, gemini, copilot, qwen])(
  'agent %$ is left with no file that it did not have',
  (agent) => {
    vi.stubEnv('XDG_DATA_HOME', at(`it's "my" data`));
    apply(agent, ALL);
    expect(agent.plan(ALL)).toEqual([]);
    apply(agent, NONE);
    expect(files()).toEqual([]);
  },
);

test('any JSON, however it is laid out, keeps its values and comes back', () => {
  const settings = fc.dictionary(fc.stringMatching(/^[a-g]+$/), fc.jsonValue({ maxDepth: 2 }));
  const property = fc.property(settings, fc.constantFrom('', ' ', '\t', '    '), (value, indent) => {
    const original = JSON.stringify(value, null, indent);
    write(at('.claude/settings.json'), original);
    apply(claude, ALL);
    expect({ ...JSON.parse(text('.claude/settings.json')), hooks: undefined }).toEqual(JSON.parse(original));
    apply(claude, NONE);
    expect(text('.claude/settings.json')).toBe(original);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('what the user added after init outlives uninstall', () => {
  apply(codex, ALL);
  apply(dsh, ALL);
  const settings = JSON.parse(text('.codex/hooks.json'));
  settings.hooks.PreToolUse[0].hooks.push({ type: 'command', command: 'beside ours' });
  settings.hooks.SessionEnd.push(JSON.parse(THEIR_HOOK));
  write(at('.codex/hooks.json'), JSON.stringify(settings, null, 2));
  write(at('.codex/config.toml'), `${text('.codex/config.toml')}\n# later\n[tui]\ntheme = "x"\n`);
  write(at('.dsh/cordis.patch.yml'), `${text('.dsh/cordis.patch.yml')}# later\n- id: a\n`);

  apply(codex, NONE);
  apply(dsh, NONE);

  expect(JSON.parse(text('.codex/hooks.json')).hooks).toEqual({
    PreToolUse: [{ hooks: [{ type: 'command', command: 'beside ours' }] }],
    SessionEnd: [JSON.parse(THEIR_HOOK)],
  });
  expect(text('.codex/config.toml')).toBe('\n# later\n[tui]\ntheme = "x"\n');
  expect(text('.dsh/cordis.patch.yml')).toBe('# later\n- id: a\n');
});

test('a moved data folder updates our entries where they stand', () => {
  apply(codex, ALL);
  vi.stubEnv('XDG_DATA_HOME', at('elsewhere'));
  apply(codex, ALL);
  expect(JSON.parse(text('.codex/hooks.json')).hooks.PreToolUse).toHaveLength(1);
  expect(text('.codex/hooks.json') + text('.codex/config.toml')).not.toContain('.local/share');
});

test('the Codex command names neither Node nor the package, so an upgrade keeps its trust', () => {
  apply(codex, ALL);
  expect(JSON.parse(text('.codex/hooks.json')).hooks.PreToolUse[0].hooks[0].command).toBe(
    `/bin/sh ${at('.local/share/elbowroom/hooks/agent-hook')} codex 2>/dev/null || true`,
  );
});

test('a server that the user registered under our name is kept', () => {
  const theirs = '{"mcpServers":{"elbowroom":{"command":"elbowroom","args":["mcp"]}}}';
  write(at('.claude.json'), theirs);
  apply(claude, ALL);
  apply(claude, NONE);
  expect(text('.claude.json')).toBe(theirs);
});

test("a plugin file that is the user's own is refused, and never removed", () => {
  write(at('.pi/agent/extensions/elbowroom.js'), 'export default () => {};');
  expect(() => pi.plan(ALL)).toThrow('extensions/elbowroom.js');
  expect(pi.plan(NONE)).toEqual([]);
});

test('a server that shares a file with the hooks is added later, and outlives an init that does not name it', () => {
  write(at('.qwen/settings.json'), '{"hooks":{}}');
  for (const mcp of [undefined, true, undefined]) apply(qwen, { hooks: true, mcp });
  expect([hasHook, hasServer].map((has) => has(text('.qwen/settings.json')))).toEqual([true, true]);
  apply(qwen, NONE);
  expect(text('.qwen/settings.json')).toBe('{"hooks":{}}');
});

test("Gemini's .env neither hides the one in the home folder nor replaces the user's BASH_ENV", () => {
  apply(gemini, ALL);
  write(at('.env'), 'GEMINI_API_KEY=mine\n');
  apply(gemini, ALL);
  expect(existsSync(at('.gemini/.env'))).toBe(false);

  write(at('.gemini/.env'), 'export BASH_ENV=~/mine\n');
  expect(gemini.plan(ALL)).toEqual([]);
});

test('symlinked settings are edited where they really are', () => {
  write(at('dotfiles/claude.json'), '{"model":"opus"}');
  mkdirSync(at('.claude'));
  symlinkSync(at('dotfiles/claude.json'), at('.claude/settings.json'));
  expect(claude.plan({ hooks: true }).map(({ path }) => path)).toEqual([at('dotfiles/claude.json')]);
});

test.for([
  ['CLAUDE_CONFIG_DIR', claude, ['settings.json', '.claude.json']],
  ['CODEX_HOME', codex, ['hooks.json', 'config.toml']],
  ['DSH_HOME', dsh, ['cordis.patch.yml', 'elbowroom.mjs']],
  ['PI_CODING_AGENT_DIR', pi, ['extensions/elbowroom.js', 'mcp.json']],
  ['GEMINI_CLI_HOME', gemini, ['.gemini/settings.json']],
  ['COPILOT_HOME', copilot, ['hooks/elbowroom.json', 'mcp-config.json']],
  ['QWEN_HOME', qwen, ['settings.json']],
  ['XDG_CONFIG_HOME', opencode, ['opencode/plugins/elbowroom.js', 'opencode/opencode.json']],
])('%s is honoured', ([variable, agent, names]) => {
  vi.stubEnv(variable, at('other'));
  expect(agent.isPresent()).toBe(false);
  apply(agent, ALL);
  expect(agent.isPresent()).toBe(true);
  expect(names.filter((name) => !existsSync(at(`other/${name}`)))).toEqual([]);
});
