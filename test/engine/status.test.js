// What a person sees of one repository, and of the whole machine.
import { annAndBob } from '../support/collision.js';
import { expect, test } from '../support/test.js';
import { offered } from '../support/world.js';

test('from any folder, status shows what waits, and its commands work there', async ({ world, session }) => {
  await world.must('git init -q ../blog && cd ../blog && elbowroom init --no-agents --no-watch');
  const { bob } = await annAndBob({ world, session }, 'hooks');
  await bob.sh('git reset --hard');
  const atHome = { cwd: world.home };

  const waiting = await world.sh('elbowroom status', atHome);
  await world.must(offered(waiting.stdout)[0], atHome);
  await bob.sh('git reset --hard');
  await bob.sh('true');
  await expect.poll(async () => (await world.json('status --all')).repositories[1].losses).not.toEqual([]);
  await world.must(offered(await world.must('elbowroom status', atHome))[0], atHome);

  expect(world.shown(waiting)).toMatchInlineSnapshot(`
    "exit 0
    <world>/blog: Guarded, 0 live sessions, watcher off.

    <world>/shop: Guarded, 2 live sessions, watcher off.
      Sessions
        claude-code <claude-code>  busy  git hooks, agent hooks  "Work on the shop"
        pi <pi>  busy  git hooks  "Work on the shop"
      Blocks that wait
        claude-code <claude-code>, <age> [discard]: git reset --hard
          $ elbowroom allow <id>
    "
  `);
  expect(world.text('src/cart.js')).toContain('ANNS');
  expect((await bob.sh('elbowroom status --all')).told).toContain('shown only to a person');
});

test("status leads to an ended session's lines, and shows bulk as one row", async ({ world, session }) => {
  const { ann } = await annAndBob({ world, session }, 'git');
  await ann.exit();
  await world.must('mkdir -p venv/lib && cd venv/lib && seq 1100 | xargs touch');

  const status = await world.sh('elbowroom status');

  expect(world.shown(status)).toMatchInlineSnapshot(`
    "exit 0
    Guarded, 1 live session, watcher off.

    Sessions
      claude-code <claude-code>  busy  git hooks  "Work on the shop"

    Changes in <world>/shop (main)
      src/cart.js:3  unowned, left by pi <pi>  <age>
      src/tax.js:3  claude-code <claude-code>  edit  <age>
      venv/ (thousands of untracked files)  unowned  <age>

    To review one session, before \`commit --session\` or \`discard --session\`:
      $ elbowroom diff --session <pi>
      $ elbowroom diff --session <claude-code>
    "
  `);
  expect(await world.must(offered(status.stdout)[0])).toContain("+export const cart3 = 'ANNS';");
});
