import { spawnSync } from 'node:child_process';
import { annAndBob, expectQuiet } from '../support/collision.js';
import { describe, expect, test } from '../support/test.js';
import { stateOf } from './checkout.js';

const hasBubblewrap = spawnSync('bwrap', ['--ro-bind', '/', '/', '--unshare-pid', 'true']).status === 0;

/** As the agents do it on Linux: only the checkout and a temporary folder can be written, and no other process shows. */
const inSandbox = (mounts, command) =>
  `mkdir -p ../tmp; TMPDIR=$PWD/../tmp ELBOWROOM_TEST_REAL_NODE=1 bwrap --ro-bind / / --dev /dev --unshare-pid --proc /proc \\
    --bind ../tmp $PWD/../tmp --bind . $PWD ${mounts} elbowroom ${command}`;

describe.skipIf(!hasBubblewrap)('under bubblewrap', () => {
  test('the devices that Claude Code mounts over dotfiles are no changes', async ({ world, session }) => {
    const { bob } = await annAndBob({ world, session }, 'git');
    const mounts = `--ro-bind /dev/null $PWD/.bashrc --ro-bind /dev/null $PWD/.mcp.json \\
      --ro-bind .git/hooks $PWD/.git/hooks --ro-bind .git/config $PWD/.git/config`;

    await expectQuiet(bob.sh(inSandbox(mounts, 'commit -m Tax')));

    expect(await world.must('git show --format=%s --name-only')).toBe('Tax\n\nsrc/tax.js\n');
  });

  test('where .git is read-only, diff works and the others name the sandbox', async ({ world, session }) => {
    const { bob } = await annAndBob({ world, session }, 'git');
    const run = (command) => bob.sh(inSandbox('--ro-bind .git $PWD/.git', command));
    const before = await stateOf(world);

    expect((await run('diff')).stdout).toContain("+export const tax3 = 'BOBS';");
    for (const command of ['commit -m Tax', 'add', 'discard', 'move vat', 'pull . release'])
      expect(await run(command)).toMatchObject({ status: 1, told: expect.stringMatching(/sandbox[^]*escalated/) });
    expect(await stateOf(world)).toBe(before);
  });
});
