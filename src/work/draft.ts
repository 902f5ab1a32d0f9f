// A private index that holds HEAD and the chosen edits: what `commit` commits and `add` stages.
import { join } from 'node:path';
import { fields, tryGit } from '../git/run.ts';
import { statOf } from '../platform/disk.ts';
import { type Entries, IndexFile } from './git/index-file.ts';
import type { UserGit } from './git/user-git.ts';
import type { Job } from './job.ts';
import type { Remainder } from './remainder.ts';
import { select, type Selection, type SplitFile } from './selection.ts';
import { requireUnchanged, type Survey } from './survey.ts';
import { loadVersions, withChosenEdits } from './versions.ts';

export interface Draft extends Selection {
  index: IndexFile;
  /** How the index differs from HEAD. */
  changes: Entries;
}

/** What every command reports. */
export interface Outcome {
  /** The files that it acted on, or would in a dry run. Absolute. */
  files: string[];
  remainder: Remainder[];
}

export const pathsOf = ({ worktree }: Job, changes: Entries): string[] =>
  [...changes.keys()].map((name) => join(worktree.root, name));

/** Submodules have no lines and no owners, but a moved one is a change to commit. */
function movedSubmodules({ worktree, pathspecs, cwd }: Job): string[] {
  if (!statOf(join(worktree.root, '.gitmodules'))) return [];
  const flags = ['--porcelain=v2', '-z', '-uno', '--no-renames', '--ignore-submodules=dirty'];
  const rows = fields(tryGit(worktree, ['status', ...flags, '--', ...pathspecs], { cwd }) ?? '');
  return rows
    .map((row) => row.split(' '))
    .flatMap((columns) => (columns[2]?.startsWith('S') ? columns.slice(8).join(' ') : []));
}

/**
 * Puts the chosen edits of these files into an index that has HEAD's versions of them.
 * @param hasNoOthers whether the index holds only these files, so that attributes are read from the disk
 */
export function stage(index: IndexFile, files: SplitFile[], { hasNoOthers = false } = {}): void {
  const whole = files.filter(({ share }) => share === 'all');
  // Some staged changes do not show on disk: a mode that the file system lacks, or `git rm --cached` of an ignored file.
  const staged = whole.filter(({ dirty }) => !dirty.unstaged);
  index.set(new Map(staged.map(({ name, dirty }) => [name, dirty.index])));
  index.addFromDisk(whole.filter(({ dirty }) => dirty.unstaged).map(({ name }) => name));
  requireUnchanged(whole);
  const partial = files.filter(({ share }) => share === 'some');
  index.addContents(loadVersions(index.git, partial, hasNoOthers ? index : undefined).map(withChosenEdits));
}

export function draftOf(job: Job, git: UserGit, seen: Survey): Draft {
  const selection = select(job, seen, 'commit');
  const index = IndexFile.of(git, seen.status.head);
  stage(index, selection.files);
  if (!seen.actor.isExact) index.addFromDisk(movedSubmodules(job));
  return { ...selection, index, changes: index.changesSince(seen.status.head) };
}
