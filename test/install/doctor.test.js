import { expect, test } from '../support/test.js';
import { hasConfigHooks, ranDuring, recording } from './checks.js';

/** What doctor finds wrong. Then runs each command that it offers, after which it must be content. */
async function findAndMend(world) {
  const { status, stdout } = await world.sh('elbowroom doctor --json');
  const faults = JSON.parse(stdout).filter(({ ok }) => !ok);
  expect(status).toBe(1);
  for (const mend of new Set(faults.map(({ mend }) => mend))) await world.must(mend);
  await world.must('elbowroom doctor');
  return faults.map(({ part, what }) => `${part}: ${what}`).join('\n');
}

test("every worktree is tried, and none of the user's hooks runs", async ({ world }) => {
  world.put('.git/hooks/pre-commit', recording(world, 'own'), 0o755);
  await world.must('git worktree add -q ../linked release');
  await world.guard();

  const findings = await world.json('doctor');

  const count = hasConfigHooks ? 6 : 4;
  const limits = [
    "pre-commit is another tool's, so a commit is judged after it has run",
    "pre-push is left to Git LFS, so a forced push is judged only by the shim and the agents' hooks",
  ];
  expect(findings.filter(({ part }) => part === 'git hooks').map(({ what }) => what)).toEqual([
    `all ${count} fire in ${world.root}`,
    `all ${count} fire in ${world.dir}/linked`,
    ...(hasConfigHooks ? [] : limits),
  ]);
  expect(await ranDuring(world, 'elbowroom doctor')).toEqual([]);
});

test('a repository that is not guarded', async ({ world }) => {
  world.cleanups.push(() => world.sh('elbowroom watch stop'));

  expect(await findAndMend(world)).toBe('repository: it is not guarded');
});

test('a removed data folder', async ({ world }) => {
  await world.guard();
  await world.must('rm -r ~/.local/share/elbowroom');

  expect(await findAndMend(world)).toMatch(/^launcher: .*\ngit hooks: the scripts that git's hooks run in .* are gone/);
});

test('a removed include', async ({ world }) => {
  await world.must('git config core.hooksPath own');
  await world.guard();
  await world.must('git config --unset include.path');

  expect(await findAndMend(world)).toMatch(/^git hooks: /);
});

test.skipIf(hasConfigHooks).for(['rm', 'chmod -x'])('a hook after `%s`', async (damage, { world }) => {
  await world.guard();
  await world.must(`${damage} .git/hooks/reference-transaction`);

  expect(await findAndMend(world)).toBe(
    `git hooks: elbowroom's reference-transaction hook does not run in ${world.root}`,
  );
});

test.skipIf(hasConfigHooks)('a hooks path that is set after ours', async ({ world }) => {
  await world.must('git config core.hooksPath own');
  await world.guard();
  await world.must(`printf '[core]\\n\\thooksPath = .husky/_\\n' >> .git/config`);

  expect(await findAndMend(world)).toContain(`from ${world.root}/.husky/_`);
});

test.skipIf(hasConfigHooks)('a hooks path for one worktree', async ({ world }) => {
  await world.guard();
  await world.must(`git worktree add -q ../linked release && git config extensions.worktreeConfig true
    git -C ../linked config --worktree core.hooksPath own`);

  expect(await findAndMend(world)).toContain(`the hooks of ${world.dir}/linked`);
});

test("an agent's hooks that have been removed", async ({ world }) => {
  world.put('../home/.claude/settings.json', '{}\n');
  await world.guard('hooks');
  await world.must('elbowroom doctor');
  world.put('../home/.claude/settings.json', '{}\n');
  world.cleanups.push(() => world.sh('elbowroom watch stop'));

  expect(await findAndMend(world)).toMatch(/^claude-code: /);
});

test('a dead watcher', async ({ world }) => {
  await world.guard('watch');
  process.kill(Number(world.text('.git/elbowroom/watcher.pid')), 'SIGKILL');
  await expect.poll(async () => (await world.sh('elbowroom watch status --json')).stdout).toContain('dead');

  expect(await findAndMend(world)).toBe('watcher: it has died');
});

const findingsOn = async (world, wanted) =>
  JSON.parse((await world.sh('elbowroom doctor --json')).stdout).filter(({ part }) => part === wanted);

test('a gate that crashed', async ({ world }) => {
  await world.guard();
  const launcher = '../home/.local/share/elbowroom/launcher';
  const working = world.text(launcher);
  world.put(launcher, 'exit 9\n');
  expect((await world.sh('git branch topic')).told).toContain('error [failed-open]');
  world.put(launcher, working);

  expect(await findingsOn(world, 'failed-open')).toMatchObject([
    {
      ok: true,
      what: expect.stringMatching(/^1 command went through .* in reference-transaction: the gate crashed$/),
    },
  ]);
});

test("an agent's log store that cannot be read", async ({ world }) => {
  await world.guard();
  // A file in a folder's place refuses root too.
  world.put('../home/.claude/projects', '');

  expect(await findingsOn(world, 'claude-code')).toMatchObject([
    { ok: false, what: `${world.home}/.claude/projects cannot be read (ENOTDIR), so the work in it is not guarded` },
  ]);
});

test('a folder of bulk is no fault, and the command that is offered ignores it', async ({ world }) => {
  await world.guard();
  await world.must(`mkdir "it's [env]" && cd "it's [env]" && touch $(seq 1001)`);

  const [{ ok, mend }] = await findingsOn(world, 'bulk');

  expect(ok).toBe(true);
  expect(await world.must(`${mend} && git status --porcelain`)).toBe(' M .gitignore\n');
});

test("the shim is fired on the PATH that each agent's hook makes, unless the user has turned it off", async ({
  world,
}) => {
  await world.must('mkdir -p ~/.claude ~/.codex ~/.pi/agent');
  await world.guard('hooks');
  const onShim = async () =>
    (await findingsOn(world, 'git shim'))
      .map(({ what }) => what)
      .slice(1)
      .sort();

  expect(await onShim()).toEqual([
    'it fires on the PATH of claude-code',
    'it fires on the PATH of pi',
    'no hook can put it on the PATH of codex',
  ]);
  world.put('../home/.config/elbowroom/config.json', '{ "shim": false }');
  expect(await onShim()).toEqual(['turned off for agents by `shim: false`']);
});
