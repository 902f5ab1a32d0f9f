import { diskVersionOf } from '../snapshots/files-to-save.ts';
import { saveSnapshot } from '../snapshots/save.ts';
import { untilUndisturbed, untilUnlocked } from './contention.ts';
import type { Outcome } from './draft.ts';
import type { UserGit } from './git/user-git.ts';
import { type Job, withGit } from './job.ts';
import { Refusal } from './refusal.ts';
import { SharedIndex } from './shared-index.ts';
import { compose } from './split/compose.ts';
import { type Edit, editsOf } from './split/edits.ts';
import { select, type SplitFile } from './selection.ts';
import { requireUnchanged, survey, type Survey } from './survey.ts';
import { loadVersions } from './versions.ts';
import { keepingOwners, writeFiles } from './working-files.ts';

/** A file with a conflict belongs to the merge, and is left to it. */
export const surveyMerged = (job: Job, git: UserGit): Survey => survey(job, git, ({ unmerged }) => !unmerged);

const editsLeftIn = ({ lines, chosen }: SplitFile): Edit[] => editsOf(lines).filter((edit) => !chosen.has(edit));

/** Takes the chosen edits off the disk and out of the index, after a snapshot. */
export async function removeEdits(
  job: Job,
  git: UserGit,
  seen: Survey,
  files: SplitFile[],
  command: string,
): Promise<void> {
  const { worktree } = job;
  const { config, by } = seen;
  const loaded = loadVersions(git, files);
  const rewrites = loaded.map((file) => ({
    path: file.path,
    content: compose(file, new Set(editsLeftIn(file)), 'disk'),
  }));

  const cause = { kind: 'before-command', command, by } as const;
  const { unsaved } = saveSnapshot(worktree, config, { root: worktree.root, files: files.map(diskVersionOf), cause });
  if (unsaved.length > 0) throw new Refusal({ kind: 'unsaved', unsaved });

  // Lines that stayed staged would go into a peer's next commit.
  if (files.some(({ dirty }) => dirty.staged))
    await untilUnlocked(() => new SharedIndex(git, seen).remove(loaded).write());
  await keepingOwners(seen, rewrites, () => {
    requireUnchanged(files);
    writeFiles(job, rewrites);
  });
  const left = files.map((file) => ({
    path: file.path,
    owners: [...new Set(editsLeftIn(file).flatMap(({ authors }) => authors))],
  }));
  saveSnapshot(worktree, config, { root: worktree.root, files: left, cause: { kind: 'seen' } });
}

export interface Discarded extends Outcome {
  /** The files that `restore` can bring back, which are all but those that had been deleted. */
  saved: string[];
}

export const discardOwnWork = (job: Job): Promise<Discarded> =>
  withGit(job, (git) =>
    untilUndisturbed(async () => {
      const seen = surveyMerged(job, git);
      const { files, remainder } = select(job, seen, 'discard');
      const own = files.filter(({ share }) => share !== 'none');
      const saved = own.filter(({ lines }) => lines.some(({ onDisk }) => onDisk)).map(({ path }) => path);
      if (!job.dryRun) await removeEdits(job, git, seen, own, 'elbowroom discard');
      return { files: own.map(({ path }) => path), saved, remainder };
    }),
  );
