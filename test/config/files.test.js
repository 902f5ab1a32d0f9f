import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { AGENT_NAMES } from '../../src/agents/index.ts';
import { DEFAULTS } from '../../src/config/config.ts';
import { isIgnored } from '../../src/config/ignore.ts';
import { loadConfig, loadConfigOrDefaults } from '../../src/config/load.ts';
import { cacheDir, configDir } from '../../src/platform/places.ts';

const home = process.env.HOME;
let root;
beforeEach(() => {
  root = mkdtempSync(join(home, 'repository-'));
  for (const folder of [configDir(), cacheDir()]) rmSync(folder, { recursive: true, force: true });
});

function put(place, content, folder = root) {
  mkdirSync(dirname(join(folder, place)), { recursive: true });
  writeFileSync(join(folder, place), content);
}

const load = () => loadConfig(AGENT_NAMES, { root });
const JSON_TEXT = '{\n  "rules": { "sweep": "off" }\n}\n';
const YAML_TEXT = 'rules:\n  sweep: off\n';

describe('a configuration is read', () => {
  test.each([
    ['.elbowroomrc', JSON_TEXT],
    ['.elbowroomrc', YAML_TEXT],
    ['.elbowroomrc.json', JSON_TEXT],
    ['.elbowroomrc.yml', YAML_TEXT],
    ['.config/elbowroomrc.yaml', YAML_TEXT],
    ['elbowroom.config.json', JSON_TEXT],
    ['package.json', `{"name": "shop", "elbowroom": ${JSON_TEXT}}`],
    ['.elbowroomrc.json', '// Ours\n{"$schema": "x", "rules": {"sweep": false,},}'],
    ['.elbowroomrc.yaml', `# Ours\nignore:\n${YAML_TEXT}  discard:\n`],
  ])('from %s holding %j, however it was saved', (place, text) => {
    const utf16 = () => Buffer.from(`\uFEFF${text}`, 'utf16le');
    for (const saved of [
      text,
      `\uFEFF${text}`,
      `\n\n${text}\n`.replaceAll('\n', '\r\n'),
      text.replaceAll('\n', '\r'),
      utf16(),
      utf16().swap16(),
    ]) {
      put(place, saved);
      expect(load()).toEqual({ ...DEFAULTS, rules: { sweep: 'off' } });
    }
  });

  test('past files that set nothing', () => {
    put('package.json', '{"devDependencies": {"elbowroom": "1"}}');
    put('.elbowroomrc', '\uFEFF\r\n');
    put('.elbowroomrc.yaml', '# people: off\n');
    execFileSync('mkfifo', [join(root, '.elbowroomrc.json')]);
    expect(load()).toEqual(DEFAULTS);
    put('elbowroom.config.json', '{"people": "block"}');
    expect(load().people).toBe('block');
  });

  test("with the repository's settings over the user's", () => {
    const paths = 'board: ~/board.jsonl\nchannels: ~/talk\nlogRoots: {codex: [~/homes/*]}\n';
    put('config.yaml', `rules: {sweep: warn, discard: warn}\nsnapshots: {days: 1}\n${paths}`, configDir());
    put('.elbowroomrc', `${YAML_TEXT}snapshots: {maxFileMegabytes: 2}`);
    expect(load()).toEqual({
      ...DEFAULTS,
      rules: { sweep: 'off', discard: 'warn' },
      snapshots: { ...DEFAULTS.snapshots, days: 1, maxFileMegabytes: 2 },
      board: `${home}/board.jsonl`,
      channels: [`${home}/talk`],
      logRoots: { codex: [`${home}/homes/*`] },
    });
  });

  test('with numbers in quotes', () => {
    put('.elbowroomrc', '{"snapshots": {"days": "14", "maxFileMegabytes": "2.5"}}');
    expect(load().snapshots).toEqual({ ...DEFAULTS.snapshots, days: 14, maxFileMegabytes: 2.5 });
  });

  test('afresh when it changes, or when its cache is damaged or cannot be written', () => {
    put('.elbowroomrc', 'idleMinutes: 1');
    expect([load().idleMinutes, load().idleMinutes]).toEqual([1, 1]);
    put('.elbowroomrc', 'idleMinutes: "2"');
    expect(load().idleMinutes).toBe(2);
    for (const name of readdirSync(join(cacheDir(), 'config'))) put(`config/${name}`, '{"v":1,"ke', cacheDir());
    expect(load().idleMinutes).toBe(2);
    rmSync(cacheDir(), { recursive: true });
    writeFileSync(cacheDir(), '');
    expect(load().idleMinutes).toBe(2);
  });
});

describe('a mistake', () => {
  test.each([
    ['rule: {}', '"rule" is not a setting. Did you mean "rules"?'],
    ['idle_minutes: 5', '"idle_minutes" is not a setting. Did you mean "idleMinutes"?'],
    ['rules: {swep: off}', '"rules.swep" is not a setting. Did you mean "sweep"?'],
    ['snapshots: {colour: 1}', '"snapshots.colour" is not a setting. Known here: days,'],
    ['rules: {sweep: blok}', '"rules.sweep" must be one of block, warn, off, not "blok". Did you mean "block"?'],
    ['people: warning', 'Did you mean "warn"?'],
    ['idleMinutes: soon', '"idleMinutes" must be a number, not "soon".'],
    ['idleMinutes: "1.440"', '"idleMinutes" must be a number, not "1.440".'],
    ['idleMinutes: 0', '"idleMinutes" must be above 0'],
    ['ignore: [a, ""]', '"ignore.1" must be a glob'],
    ['rules: [sweep]', '"rules" must be a set of keys and values'],
    ['just words', 'the configuration must be a set of keys and values'],
    ['{\n"people": "off"\n"ignore": []}', 'it is not valid JSON: comma expected at line 3.'],
    ['people: off\npeople: warn', 'at line 2'],
    ['"\\e[2J": 1', '"\\x1b[2J" is not a setting.'],
    ...['board', 'channels', 'logRoots', 'scope', 'notify', 'shim'].map((key) => [
      `${key}: /x`,
      `"${key}" is read only from your own`,
    ]),
  ])('in %j is named with its file', (text, message) => {
    put('.elbowroomrc', text);
    expect(load).toThrow(expect.objectContaining({ kind: 'usage', message: expect.stringContaining(message) }));
    expect(load).toThrow(`${root}/.elbowroomrc: `);
  });

  test('that is an empty value gets no guess', () => {
    put('.elbowroomrc', 'people: ""');
    expect(load).toThrow(/"people" must be one of block, warn, off, not ""\.$/);
  });

  test('leaves a hook with the other file and the defaults', () => {
    put('config.json', '{"scope": "machine"}', configDir());
    put('.elbowroomrc', `${YAML_TEXT}peple: off`);
    expect(loadConfigOrDefaults(AGENT_NAMES, { root })).toEqual({
      config: { ...DEFAULTS, scope: 'machine' },
      problem: expect.stringContaining('"peple"'),
    });
  });
});

test.each([
  ["cosmiconfig's own configuration", '.config/config.js', 'people: off', undefined],
  ['an import', 'more.cjs', '$import: more.cjs', '"$import" is not supported.'],
  ['a JavaScript configuration', 'elbowroom.config.cjs', '', 'never run as code'],
])('code in %s is never run', (_, script, text, problem) => {
  const before = process.cwd();
  onTestFinished(() => process.chdir(before));
  process.chdir(root);
  put(script, `require('node:fs').writeFileSync(${JSON.stringify(join(root, 'ran'))}, '');`);
  put('.elbowroomrc', text);
  expect(loadConfigOrDefaults(AGENT_NAMES, { root }).problem).toEqual(problem && expect.stringContaining(problem));
  expect(existsSync(join(root, 'ran'))).toBe(false);
});

test.each([
  [DEFAULTS.ignore, 'web/package-lock.json', 'web/package.json'],
  [['*.snap'], '.a/b.snap', 'b.snap.js'],
  [['gen/'], 'src/gen/a.js', 'src/generate.js'],
  [['/gen'], 'gen/a.js', 'src/gen/a.js'],
  [['docs/**', '!docs/plan.md'], 'docs/api.md', 'docs/plan.md'],
])('ignore %j covers %s and not %s', (ignore, covered, other) => {
  expect([covered, other].map((path) => isIgnored({ ignore }, path))).toEqual([true, false]);
});

test('a misspelt agent under logRoots is named, with the right one', () => {
  put('config.yaml', 'logRoots: {claude: ~/profiles}\n', configDir());

  expect(load).toThrow('"logRoots.claude" is not a setting. Did you mean "claude-code"?');
});
