import { untilUndisturbed } from './contention.ts';
import { draftOf, type Outcome, pathsOf } from './draft.ts';
import { emptyTree } from './git/index-file.ts';
import { type Job, withReadOnlyGit } from './job.ts';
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
      const seen = survey(job, git);
      const { index, changes, remainder } = draftOf(job, git, seen);
      // Unlike `git diff`, this ignores the settings that would make a patch unfit for `git apply`.
      const flags = ['--cached', '-M', ...(stat ? ['--stat'] : ['--binary']), colour ? '--color' : '--no-color'];
      const output = index.git.bytes(['diff-index', ...flags, seen.status.head ?? emptyTree(git), '--']);
      return { files: pathsOf(job, changes), remainder, output };
    }),
  );
