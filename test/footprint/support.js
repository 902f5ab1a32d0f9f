// Sets a footprint beside what real git then does.
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { footprintsOf } from '../../src/footprint/footprints.ts';
import { isWithin } from '../../src/platform/paths.ts';
import { intentsOf } from '../../src/shell/intents.ts';
import { test as base } from '../support/test.js';

export { expect } from '../support/test.js';

/** One uncommitted change of each kind, and the word that marks it. */
const MARKS = {
  'src/cart.js': 'UNSTAGED',
  'src/tax.js': 'STAGED_EDIT',
  'src/added.js': 'STAGED_NEW',
  'loose.txt': 'UNTRACKED',
  'docs/my "plän".md': 'IN_NEW_FOLDER',
};

class Shop {
  constructor(world) {
    this.world = world;
  }

  writtenBySessions = [];

  must = (command) => this.world.must(command);

  async makeChanges() {
    for (const [path, mark] of Object.entries(MARKS)) this.world.put(path, `${this.world.text(path)}${mark}\n`);
    this.world.put('dist/built.js', 'IGNORED\n');
    await this.must('git add src/tax.js src/added.js');
  }

  async commit(subject) {
    await this.must(`echo ${subject} > ${subject}.txt && git add ${subject}.txt && git commit -qm ${subject}`);
  }

  footprintsOf(intents) {
    const written = this.writtenBySessions.map((path) => this.world.path(path));
    return footprintsOf(intents, (folder) => written.filter((path) => isWithin(folder, path)));
  }

  footprints = (command) => this.footprintsOf(intentsOf(command, this.world.root));

  /** One part of each footprint that has it. */
  parts = (command, part) => this.footprints(command).flatMap((footprint) => footprint[part] ?? []);

  names = (paths) => [...new Set(paths.map((path) => relative(this.world.root, path)))].sort();

  files = (parts) => this.names(parts.flatMap(({ files }) => files.map(({ path }) => path)));

  discarded = (command) => this.files(this.parts(command, 'discards'));

  taken = (command, how) => this.files(this.parts(command, 'takes').filter((takes) => takes.how === how));

  dropped = (command) => this.parts(command, 'drops').flatMap(({ commits }) => commits.map(({ subject }) => subject));

  /** The changed files whose mark is gone from the disk. */
  lostFiles = () => this.names(this.marked(([path, mark]) => !this.world.text(path).includes(mark)));

  /** The changed files whose mark is in the output of a command. */
  async filesShownBy(command) {
    const output = await this.must(command);
    return this.names(this.marked(([, mark]) => output.includes(`+${mark}\n`)));
  }

  marked = (isWanted) =>
    Object.entries(MARKS)
      .filter(isWanted)
      .map(([path]) => this.world.path(path));

  subjects = async (ref) =>
    (await this.world.sh(`git log --format=%H:%s ${ref} --`)).stdout.split('\n').filter(Boolean);

  /** Runs a command, and returns the subjects of the commits that are no longer on a ref. */
  async droppedByRunning(command, ref) {
    const before = await this.subjects(ref);
    await this.world.sh(command);
    const after = await this.subjects(ref);
    return before.filter((row) => !after.includes(row)).map((row) => row.split(':')[1]);
  }

  branch = () => readFileSync(this.world.path('.git/HEAD'), 'utf8').match(/refs\/heads\/(.+)/)?.[1];
}

export const test = base.extend({
  /** The world's repository, marked as guarded but with no hooks, so that git does all that it is told. */
  shop: async ({ world }, use) => {
    world.put('.git/elbowroom/guarded', '');
    await use(new Shop(world));
  },
});
