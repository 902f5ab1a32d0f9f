// Git's hooks where there is no /proc, sh is an old bash, and `ps` joins the arguments. .ci/run names the old bash.
import { resolve } from 'node:path';
import { annAndBob, expectQuiet, followAdvice } from '../support/collision.js';
import { MAC_PROGRAMS } from '../support/mac/imitate.js';
import { describe, expect, test } from '../support/test.js';

const DATA = '../home/.local/share/elbowroom';

/** Changes the installed scripts, since nothing else can hide /proc from them. */
async function guardAsOnMac(world) {
  const [sh, node] = [world.path('../mac/sh'), world.path('../mac/darwin-node')];
  world.put(node, `#!/bin/sh\nexec '${process.execPath}' -r '${resolve('test/support/mac/darwin.cjs')}' "$@"\n`, 0o755);
  await world.must(`ln -s "${process.env.ELBOWROOM_TEST_OLD_BASH ?? '$(command -v bash)'}" '${sh}'`);
  world.env.PATH = `${world.path('../mac')}:${MAC_PROGRAMS}:${world.env.PATH}`;
  await world.guard();
  const scripts = await world.must(
    `grep -ls elbowroom_hooks .git/hooks/* .git/elbowroom/gitconfig ${DATA}/hooks/* || true`,
  );
  for (const script of scripts.trim().split('\n'))
    world.put(script, world.text(script).replaceAll('/proc/', '/no-proc/').replace('#!/bin/sh', `#!${sh}`));
  world.put(
    `${DATA}/launcher`,
    world.text(`${DATA}/launcher`).replace(/^elbowroom_node=.*/m, `elbowroom_node='${node}'`),
  );
}

const annAndBobOnMac = ({ world, session }) => annAndBob({ world: { guard: () => guardAsOnMac(world) }, session });

/** A command that no log shows. */
function inScript(world, command) {
  world.put('../script', `#!/bin/sh\n${command}\n`, 0o755);
  return world.path('../script');
}

describe.skipIf(process.platform !== 'linux')('as on macOS', () => {
  test("an agent's log gives the arguments, so the offered commit keeps its message", async ({ world, session }) => {
    await guardAsOnMac(world);
    const [ann, bob] = [await session('pi'), await session('pi')];
    await ann.touch('cart', 3, 'ANNS');
    await bob.touch('tax', 3, 'BOBS');

    await followAdvice(world, bob, (await bob.sh("git commit -am 'Change  the tax, café'")).told);

    expect(await world.must('git log -1 --format=%s')).toBe('Change  the tax, café\n');
  });

  test("without them, git's files tell what a stash or a switch would do", async ({ world, session }) => {
    const { bob } = await annAndBobOnMac({ world, session });
    const run = (command) => bob.sh(inScript(world, command));

    expect((await run("git stash -m 'before the pull'")).told).toContain('blocked [discard]');
    await expectQuiet(run('git stash push -q -- src/tax.js && git stash pop -q'));
    expect((await run('git switch -c topic')).told).toContain('blocked [branch-switch]');
    expect((await run('git switch release')).told).toContain('warning [branch-switch]');
  });

  test('and what a reset or an amend would drop', async ({ world, session }) => {
    const { ann, bob } = await annAndBobOnMac({ world, session });
    const run = (command) => bob.sh(inScript(world, command));
    await expectQuiet(ann.sh('mkdir "user guide" && git commit -qm Cart src/cart.js'));

    expect((await run("git -C 'user guide' reset --soft HEAD~1")).told).toContain('blocked [rewrite]');
    expect((await run("git commit -a --amend -m 'Cart and tax'")).told).toContain('blocked [rewrite]');
    await expectQuiet(run("git commit -qam 'No --amend here' && git reset -q --soft HEAD~1"));
  });

  test('the hooks stay on in a stopped rebase, and let its starter finish', async ({ world, session }) => {
    await guardAsOnMac(world);
    const [ann, bob] = [await session('pi'), await session('claude-code')];
    await ann.sh('echo Ann >> README.md && git commit -qam Ann && git rebase release');

    expect((await bob.sh('git commit -a --no-verify -m "Finish the rebase"')).told).toContain(
      'blocked [operation-in-progress]',
    );
    await expectQuiet(ann.sh('git add -u && git rebase --continue'));
  });
});
