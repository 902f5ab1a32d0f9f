// Makes a worktree, and carries a session's lines there. They are written there before they are removed here.
import { accessSync, constants } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { AGENTS } from '../agents/index.ts';
import { attempt, createOnce } from '../files/write.ts';
import { listRefs } from '../git/branches.ts';
import { statOf } from '../platform/disk.ts';
import { unsavable } from '../snapshots/save.ts';
import { untilUndisturbed, untilUnlocked } from './contention.ts';
import { removeEdits, surveyMerged } from './discard.ts';
import type { Outcome } from './draft.ts';
import { branchUnderRebase, requireCommit, tipOfFreeBranch } from './git/branch.ts';
import type { UserGit } from './git/user-git.ts';
import { type Job, withGit } from './job.ts';
import { Refusal } from './refusal.ts';
import type { Edit } from './split/edits.ts';
import { select } from './selection.ts';
import type { Survey } from './survey.ts';
import { versionsOn } from './versions.ts';
import { keepingOwners, writeFiles } from './working-files.ts';

export interface Destination {
  branch: string;
  /** Where a new branch starts. */
  from?: string;
}

export interface Moved extends Outcome {
  branch: string;
  /** The new worktree's root. */
  worktree: string;
}

interface Start {
  hash: string;
  name: string;
  /** What follows `git worktree add -- <folder>`, and the flags before it. */
  revision: string;
  flags: string[];
}

function startOf(git: UserGit, { branch, from }: Destination): Start {
  const tip = tipOfFreeBranch(git, branch);
  if (tip && from !== undefined) throw new Refusal({ kind: 'branch-exists', word: branch });
  if (tip) return { hash: tip, name: branch, revision: branch, flags: [] };
  // Like `git switch`, it continues a branch that exactly one remote has.
  const remotes = [...listRefs(git.worktree, [`refs/remotes/*/${branch}`]).keys()];
  const named = from ?? (remotes.length === 1 ? remotes[0] : undefined);
  if (named !== undefined)
    return { hash: requireCommit(git, named), name: named, revision: named, flags: ['-b', branch] };
  const hash = git.commitNamed(branchUnderRebase(git.worktree) ?? 'HEAD');
  if (!hash) throw new Refusal({ kind: 'no-commit' });
  return { hash, name: branch, revision: hash, flags: ['-b', branch] };
}

/** Beside the checkout, or inside it for an agent that may write nowhere else. */
function folderFor({ worktree: { root } }: Job, { actor }: Survey, branch: string): string {
  const agent = actor.caller.kind === 'agent' ? actor.caller.agent : undefined;
  const isConfined =
    AGENTS.some(({ name, confinesWrites }) => confinesWrites && name === agent) ||
    !attempt(() => accessSync(dirname(root), constants.W_OK));
  const slug = branch.replace(/[^\w.-]+/g, '-').slice(0, 40);
  const wanted = isConfined ? join(root, '.worktrees', slug) : join(dirname(root), `${basename(root)}-${slug}`);
  let folder = wanted;
  for (let count = 2; statOf(folder); count++) folder = `${wanted}-${count}`;
  return folder;
}

/** Git makes a new branch first, and leaves it behind if it then cannot make the worktree. */
function addWorktree(git: UserGit, folder: string, branch: string, { flags, revision, hash }: Start): void {
  try {
    git.run(['worktree', 'add', '--quiet', ...flags, '--', folder, revision]);
  } catch (error) {
    if (flags.length > 0 && !statOf(folder)) git.attempt(['update-ref', '-d', `refs/heads/${branch}`, hash]);
    throw error;
  }
}

const keyOfEdit = ({ mark }: Edit): string => mark.edit ?? String(mark.at);

export const moveOwnWork = (job: Job, destination: Destination): Promise<Moved> =>
  withGit(job, async (git) => {
    const { root } = job.worktree;
    const start = startOf(git, destination);
    const { seen, remainder, versions } = await untilUndisturbed(() => {
      const seen = surveyMerged(job, git);
      const { files, remainder } = select(job, seen, 'move');
      const own = files.filter(({ share }) => share !== 'none');
      return { seen, remainder, versions: versionsOn(git, own, start) };
    });
    const files = versions.map(({ path }) => path);
    const unsaved = unsavable(seen.config, job.worktree, files);
    if (unsaved.length > 0) throw new Refusal({ kind: 'unsaved', unsaved });
    const folder = folderFor(job, seen, destination.branch);
    const moved = { branch: destination.branch, worktree: folder, files, remainder };
    if (job.dryRun) return moved;

    // Inside the checkout, the folder hides itself from `git add -A` and `git clean`.
    if (dirname(folder) !== dirname(root)) createOnce(join(dirname(folder), '.gitignore'), '*\n');
    await untilUnlocked(() => addWorktree(git, folder, destination.branch, start));
    const copies = versions.map(({ name, path, content }) => ({ path: join(folder, name), from: path, content }));
    await keepingOwners(seen, copies, () => writeFiles({ ...job, cwd: folder }, copies));

    // A checkout takes time. What was written here meanwhile has not been carried over, so it must stay.
    const carried = new Set([...(versions[0]?.chosen ?? [])].map(keyOfEdit));
    if (carried.size === 0) return moved;
    await untilUndisturbed(() => {
      const now = surveyMerged(job, git);
      const selection = select(job, now, 'discard', (edit) => carried.has(keyOfEdit(edit)));
      const own = selection.files.filter(({ share, path }) => share !== 'none' && files.includes(path));
      return removeEdits(job, git, now, own, 'elbowroom move');
    });
    return moved;
  });
