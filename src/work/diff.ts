import { MOST_NAMED } from '../git/history.ts';
import { literal } from '../git/status.ts';
import type { Worktree } from '../model/worktree.ts';
import { hasRawBytes } from '../platform/file-names.ts';
import { untilUndisturbed } from './contention.ts';
import { type Outcome, stage } from './draft.ts';
import { IndexFile } from './git/index-file.ts';
import { type Job, withReadOnlyGit } from './job.ts';
import { select } from './selection.ts';
import { quickSurvey } from './survey.ts';

export interface Diff extends Outcome {
  /** A patch against HEAD, or its statistics. Bytes, since a file may be in any encoding. */
  output: Buffer;
}

export interface DiffOptions {
  stat?: boolean;
  colour?: boolean;
}

/** Git's words for these files as HEAD has them, if a command line can name each. That spares writing a tree of them. */
function inHead(worktree: Worktree, head: string | undefined, files: { path: string }[]): string[] | undefined {
  const canBeNamed = files.length > 0 && files.length <= MOST_NAMED && !files.some(({ path }) => hasRawBytes(path));
  return head && canBeNamed ? [head, '--', ...files.map(({ path }) => literal(worktree, path))] : undefined;
}

export const diffOwnWork = (job: Job, { stat, colour }: DiffOptions): Promise<Diff> =>
  withReadOnlyGit(job, (git) =>
    untilUndisturbed(async () => {
      const seen = await quickSurvey(job, git);
      const { files, remainder } = select(job, seen, 'commit');
      const own = files.filter(({ share }) => share !== 'none');
      const index = IndexFile.holding(git, new Map(own.map(({ name, dirty }) => [name, dirty.head])));
      const before = inHead(job.worktree, seen.status.head, own) ?? [index.writeTree(), '--'];
      stage(index, own, { hasNoOthers: true });
      // Unlike `git diff`, this ignores the settings that would make a patch unfit for `git apply`.
      const flags = ['--cached', '-M', ...(stat ? ['--stat'] : ['--binary']), colour ? '--color' : '--no-color'];
      const output = index.git.bytes(['diff-index', ...flags, ...before]);
      return { files: own.map(({ path }) => path), remainder, output };
    }),
  );
