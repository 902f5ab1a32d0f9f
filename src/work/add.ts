import { untilUndisturbed, untilUnlocked } from './contention.ts';
import { draftOf, type Outcome, pathsOf } from './draft.ts';
import { type Job, withGit } from './job.ts';
import { refreshIndex, SharedIndex } from './shared-index.ts';
import { survey } from './survey.ts';

/** Stages every change but peers' lines. */
export const addOwnWork = (job: Job): Promise<Outcome> =>
  withGit(job, (git) =>
    untilUndisturbed(async () => {
      const seen = survey(job, git);
      const { files, changes, remainder } = draftOf(job, git, seen);
      for (const { name, dirty, share } of files) {
        // Staging a file marks its conflict as resolved, also if the result is HEAD's version.
        if (dirty.unmerged && share === 'all' && !changes.has(name)) changes.set(name, dirty.head);
      }
      if (!job.dryRun && changes.size > 0) {
        await untilUnlocked(() => new SharedIndex(git, seen).add(files, changes).write());
        refreshIndex(git);
      }
      return { files: pathsOf(job, changes), remainder };
    }),
  );
