// The work of a gate follows what the sessions did.
import { expectQuiet } from '../support/collision.js';
import { expect, test } from '../support/test.js';

test('a refusal stops at ten rows, and an allow covers the rest but nothing newer', async ({ world, session }) => {
  await world.guard('hooks');
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  const names = Array.from({ length: 30 }, (_, n) => `notes/${n + 10}.md`);
  await ann.sh(`mkdir notes; ${names.map((name) => `echo ANNS > ${name}`).join('; ')}`);

  const { told } = await bob.sh('git add -A');
  await world.must('elbowroom allow');
  const allowed = await bob.sh('elbowroom check -- git add -A');
  await ann.write('notes/late.md', 'LATE\n');

  expect(told.match(/^ {2}notes\/\d+\.md:1 /gm)).toHaveLength(9);
  expect(told).toContain('\n  and up to 21 more\n');
  expect(allowed.told).toContain('warning [sweep]');
  expect((await bob.sh('git add -A')).told).toContain('blocked [sweep]');
});

test("bulk hides no peer's file, and is itself nobody's", async ({ world, session }) => {
  await world.guard('hooks');
  await world.must('mkdir -p venv/lib && cd venv/lib && seq 1100 | xargs touch');
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await expectQuiet(bob.sh('git add -An'));
  await ann.write('venv/lib/patch.py', 'ANNS = 1\n');

  for (const command of ['git add -A', 'git clean -fd', 'rm -rf venv']) {
    expect((await bob.sh(command)).told, command).toMatch(/^elbowroom: blocked .*\n {2}venv\/lib\/patch.py:1 /);
  }
});
