import { untilUndisturbed } from './contention.ts';
import { type Outcome, stage } from './draft.ts';
import { IndexFile } from './git/index-file.ts';
import { type Job, withReadOnlyGit } from './job.ts';
import { select } from './selection.ts';
import { survey } from './survey.ts';

export interface Diff extends Outcome {
  /** A patch against HEAD, or its statistics. Bytes, since a file may be in any encoding. */
  output: Buffer;
}

export interface DiffOptions {
  stat?: boolean;
  colour?: boolean;
}

export const diffOwnWork = (job: Job, { stat, colour }: DiffOptions): Promise<Diff> =>
  withReadOnlyGit(job, (git) =>
    untilUndisturbed(() => {
      const { files, remainder } = select(job, survey(job, git), 'commit');
      const own = files.filter(({ share }) => share !== 'none');
      const index = IndexFile.holding(git, new Map(own.map(({ name, dirty }) => [name, dirty.head])));
      const before = index.writeTree();
      stage(index, own);
      // Unlike `git diff`, this ignores the settings that would make a patch unfit for `git apply`.
      const flags = ['--cached', '-M', ...(stat ? ['--stat'] : ['--binary']), colour ? '--color' : '--no-color'];
      const output = index.git.bytes(['diff-index', ...flags, before, '--']);
      return { files: own.map(({ path }) => path), remainder, output };
    }),
  );
