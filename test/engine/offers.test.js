// Every block offers the same deed, on the caller's own lines.
import { annAndBob, expectQuiet } from '../support/collision.js';
import { expect, test } from '../support/test.js';
import { offered } from '../support/world.js';

/** Ann has a line in the cart. Bob has one there too, one in the tax, and a new file. */
async function sharedCart(fixtures, setup = 'hooks') {
  const { ann, bob } = await annAndBob(fixtures, setup);
  await bob.touch('cart', 12, 'BOBS');
  await bob.write('src/rates.js', 'export const rate = "BOBS";\n');
  const offers = async (command) =>
    offered((await bob.sh(command)).told).map((line) => line.replaceAll(`${fixtures.world.root}/`, ''));
  return { ann, bob, offers };
}

const TRACKED = 'src/cart.js src/tax.js';

test('each blocked command gets its own first offer', async ({ world, session }) => {
  await world.must('git clone -q --bare . ../origin.git && git remote add origin ../origin.git && git fetch -q origin');
  const { offers } = await sharedCart({ world, session });
  const expected = {
    'git add -A && git commit -s -m Tax': 'elbowroom commit -s -m Tax',
    'git add . && git commit -qn -m Tax -m "And why" --author="B <b@example.com>"':
      "elbowroom commit -q --no-verify -m Tax -m 'And why' --author 'B <b@example.com>'",
    'git commit -am Tax': `elbowroom commit -m Tax ${TRACKED}`,
    'git commit -a --amend --no-edit': `elbowroom commit --amend --no-edit ${TRACKED}`,
    'git add -A && git commit -C release --no-gpg-sign': 'elbowroom commit -C release --no-gpg-sign',
    'git add src/cart.js && git commit -m Cart': 'elbowroom commit -m Cart src/cart.js',
    'git add -A && git commit -F - <<END\nTax\nEND': 'elbowroom commit -m Tax',
    'echo Tax > ../message && git add -A && git commit -F ../message': 'elbowroom commit -m Tax',
    'git add -A && git commit -m "Tax of $(date +%F)"': 'elbowroom commit -m "Tax of $(date +%F)"',
    'git add -A': 'elbowroom add',
    'git add -u': `elbowroom add ${TRACKED}`,
    'git checkout -- src/cart.js': 'elbowroom discard src/cart.js',
    'git reset --hard': `elbowroom discard ${TRACKED}`,
    'git checkout -b vat && git add -A && git commit -m VAT': 'elbowroom commit --branch vat -m VAT',
    'git add -A && git switch -c vat && git commit -m VAT': 'elbowroom commit --branch vat -m VAT',
    'git switch -c vat': 'elbowroom move vat',
    'git switch -c vat release && git commit -am VAT': 'elbowroom move vat --from release',
    'git checkout release': 'elbowroom move release',
    'git stash && git switch release && git stash pop': 'elbowroom move release',
    'git pull --rebase --autostash origin main': 'elbowroom pull --rebase origin main',
    'git stash && git pull && git stash pop': 'elbowroom pull',
    'git fetch && git rebase --autostash origin/release': 'elbowroom pull --rebase . origin/release',
    'git stash': `git -C ${world.root} stash push -- src/tax.js`,
    'rm src/cart.js src/rates.js': 'rm -f -- src/rates.js',
  };

  const firstOffers = {};
  for (const command of Object.keys(expected)) [firstOffers[command]] = await offers(command);

  expect(firstOffers).toEqual(expected);
});

test('a flag that cannot be carried over is named', async ({ world, session }) => {
  const { bob } = await sharedCart({ world, session });

  const commit = await bob.sh('git add -A && git commit --cleanup=verbatim -m Tax');
  const message = await bob.sh('read -r text < README.md; git add -A && git commit -m "$text"');
  const pull = await bob.sh('git stash && git pull --ff-only && git stash pop');

  expect(commit.told).toContain('Commit everything but that (--cleanup cannot be carried over):');
  expect(message.told).toContain('(--message cannot be carried over)');
  expect(pull.told).toContain('(--ff-only cannot be carried over)');
});

test('the shim, which sees `git add` alone, offers the commit that follows it', async ({ world, session }) => {
  const { offers } = await sharedCart({ world, session }, 'shim');

  expect(await offers('git add -A && git commit -s -m Tax')).toEqual(['elbowroom commit -s -m Tax']);
  expect(await offers('git switch -c vat && git add -A && git commit -m VAT')).toEqual([
    'elbowroom commit --branch vat -m VAT',
  ]);
});

test('no offer reaches a file that the blocked command would spare', async ({ world, session }) => {
  await world.guard('hooks');
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.touch('cart', 3, 'ANNS');
  await bob.write('src/rates.js', 'export const rate = "BOBS";\n');

  for (const command of ['git commit -am Rates', 'git reset --hard']) {
    expect(offered((await bob.sh(command)).told)).toEqual([expect.stringMatching(/^elbowroom send /)]);
  }
});

test('what the caller has staged survives the offer for a checkout from the index', async ({ world, session }) => {
  const { bob, offers } = await sharedCart({ world, session });
  await expectQuiet(bob.sh('elbowroom add src/cart.js'));

  expect(await offers('git checkout -- src/cart.js')).toEqual([expect.stringMatching(/^elbowroom send /)]);
});

test('no offer stashes a file to which a busy peer keeps writing', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'hooks');
  await bob.write('src/rates.js', 'export const rate = "BOBS";\n');
  await ann.sh('echo one >> src/tax.js');
  await ann.sh('echo two >> src/tax.js');
  await ann.sh('elbowroom commit -m Tax src/tax.js');

  expect(offered((await bob.sh('git stash -u')).told)).toEqual([`git -C ${world.root} stash push -u -- src/rates.js`]);
});

test("in place of an amend of a peer's commit, no message is made up", async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'hooks');
  await expectQuiet(ann.sh('git commit -qm Cart src/cart.js'));

  expect(offered((await bob.sh('git commit -a --amend --no-edit')).told)).toEqual(['elbowroom add']);
  expect(offered((await bob.sh('git commit -a --amend -s -m Tax')).told)).toEqual(['elbowroom commit -s -m Tax']);
});

test('a hand-off is offered second, and only when the owner is idle', async ({ world, session }) => {
  const { ann, offers } = await sharedCart({ world, session });
  expect(await offers('git add -A && git commit -m All')).toEqual(['elbowroom commit -m All']);

  await ann.idle();

  expect(await offers('git add -A && git commit -m All')).toEqual([
    'elbowroom commit -m All',
    expect.stringMatching(new RegExp(`^elbowroom take ${ann.id.slice(0, 8)}\\S*$`)),
  ]);
});

test('a file whose name is not UTF-8 is guarded, and its offer works', async ({ world, session }) => {
  await world.must(`echo old > $'caf\\xe9.txt' && git add -A && git commit -qm Menu`);
  const { bob } = await annAndBob({ world, session }, 'hooks');
  await world.must(`echo HUMANS > $'caf\\xe9.txt' && echo draft > notes.txt`);

  const { told } = await bob.sh('git commit -am Tax');
  await expectQuiet(bob.sh(offered(told)[0]));

  expect(await world.must('git status --short')).toBe(' M src/cart.js\n?? notes.txt\n');
  await world.must(`echo again > $'caf\\xe9.txt'`);
  expect((await bob.sh("git checkout -- 'caf*'")).told).toContain('caf\\xe9.txt:1');
});
