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

  expect(world.shown(waiting)).toMatchInlineSnapshot();
  expect(world.text('src/cart.js')).toContain('ANNS');
  expect((await bob.sh('elbowroom status --all')).told).toContain('shown only to a person');
});

test("status leads to an ended session's lines, and shows bulk as one row", async ({ world, session }) => {
  const { ann } = await annAndBob({ world, session }, 'git');
  await ann.exit();
  await world.must('mkdir -p venv/lib && cd venv/lib && seq 1100 | xargs touch');

  const status = await world.sh('elbowroom status');

  expect(world.shown(status)).toMatchInlineSnapshot();
  expect(await world.must(offered(status.stdout)[0])).toContain("+export const cart3 = 'ANNS';");
});
