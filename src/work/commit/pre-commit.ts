// The repository's pre-commit hook may fix files and stage them again, and with them the lines of peers.
import { join } from 'node:path';
import { StartOver } from '../contention.ts';
import { type Draft, stage } from '../draft.ts';
import { isSameEntry } from '../git/index-file.ts';
import type { UserGit } from '../git/user-git.ts';
import type { Job } from '../job.ts';
import { Refusal } from '../refusal.ts';
import type { Edit } from '../split/edits.ts';
import { select } from '../selection.ts';
import { survey } from '../survey.ts';

/** Keeps the hook's version of a file that is all to be committed, and splits the others again as they are now. */
function withoutPeersLines(job: Job, draft: Draft, head: string | undefined, hookStartedAt: number): Draft {
  const { index } = draft;
  const staged = index.changesSince(head);
  const isTouched = (name: string): boolean =>
    staged.has(name) && !(draft.changes.has(name) && isSameEntry(staged.get(name), draft.changes.get(name)));
  if (![...staged.keys()].some(isTouched)) return { ...draft, changes: staged };

  const paths = new Set([...staged.keys()].map((name) => join(job.worktree.root, name)));
  for (const { path } of draft.files) paths.add(path);
  const everywhere = { ...job, pathspecs: [] };
  const seen = survey(everywhere, index.git, ({ path }) => paths.has(path));
  const isByHook = ({ authors, mark }: Edit): true | undefined =>
    (authors.length === 0 && mark.at >= hookStartedAt) || undefined;
  const { files } = select(everywhere, seen, 'commit', isByHook);
  const mixed = files.filter(({ name, share }) => isTouched(name) && share !== 'all');
  index.set(new Map(mixed.map(({ name, dirty }) => [name, dirty.head])));
  stage(index, mixed);
  return { ...draft, files, changes: index.changesSince(head) };
}

/** @param git has the draft's index */
export function runPreCommit(job: Job, git: UserGit, draft: Draft, head: string | undefined): Draft {
  const [stamp, startedAt] = [draft.index.stamp(), Date.now()];
  const passed = git.runHook('pre-commit');
  const isChanged = draft.index.stamp() !== stamp;
  // Against a HEAD that has moved on, the hook saw a peer's commit as undone, and its verdict means nothing.
  if ((!passed || isChanged) && git.commitNamed('HEAD') !== head) throw new StartOver();
  if (!passed) throw new Refusal({ kind: 'hook', hook: 'pre-commit' });
  return isChanged ? withoutPeersLines(job, draft, head, startedAt) : draft;
}
