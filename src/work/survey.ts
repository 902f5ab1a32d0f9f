// One look at the changed files: which they are, and whose each line is.
import { resolve } from 'node:path';
import { type DirtyFile, literal, readStatus, type Status } from '../git/status.ts';
import { tryGit } from '../git/run.ts';
import type { Ownership, WovenFile } from '../ownership/ownership.ts';
import { statOf } from '../platform/disk.ts';
import { isWithin, shortPath } from '../platform/paths.ts';
import { stampOf } from '../snapshots/content.ts';
import { StartOver } from './contention.ts';
import { checkOut } from './git/index-file.ts';
import type { UserGit } from './git/user-git.ts';
import type { Job, Look } from './job.ts';
import { Refusal } from './refusal.ts';
import { isOpaque } from './split/entangle.ts';

export interface SeenFile extends WovenFile {
  dirty: DirtyFile;
  /** Relative to the worktree's root. */
  name: string;
  /** How it was on disk before its owners were worked out. */
  stamp: string;
}

export interface Survey extends Look {
  status: Status;
  files: SeenFile[];
}

function checkPathspecs({ worktree, pathspecs, cwd }: Job, changed: DirtyFile[]): void {
  for (const word of pathspecs.filter((one) => !one.startsWith(':'))) {
    if (changed.some(({ path }) => isWithin(resolve(cwd, word), path))) continue;
    const known = tryGit(worktree, ['ls-files', '-co', '--exclude-standard', '--', word], { cwd });
    if (known === undefined || (!known && readStatus(worktree, [word], { cwd }).files.length === 0))
      throw new Refusal({ kind: 'no-match', word });
  }
}

function statusFor(job: Job): Status {
  try {
    const status = readStatus(job.worktree, job.pathspecs, { cwd: job.cwd });
    checkPathspecs(job, status.files);
    // `git add -A` takes a folder of thousands of untracked files too, and a session may have written some of them.
    const folders = status.bulk.map((folder) => literal(job.worktree, folder));
    const inBulk = folders.length > 0 ? readStatus(job.worktree, folders).files : [];
    return { ...status, bulk: [], files: [...status.files, ...inBulk] };
  } catch (error) {
    // Git fails on a path outside the worktree, and this names it.
    if (!(error instanceof Refusal)) checkPathspecs(job, []);
    throw error;
  }
}

/** Gates run no filter, so they know an LFS or git-crypt file only as a whole. Two authors need it line by line. */
function withFilteredLines(git: UserGit, ownership: Ownership, files: SeenFile[]): SeenFile[] {
  const shared = files.filter(
    ({ isFiltered, changes }) => isFiltered && changes.some(({ owners }) => owners.length > 1),
  );
  const inHead = checkOut(git, new Map(shared.map(({ name, dirty }) => [name, dirty.head])));
  return files.map((file) => {
    if (!shared.includes(file)) return file;
    const history = ownership.weaveAgainst(file.path, file.dirty.head && inHead(file.name).bytes);
    const marks = history.flatMap(({ mark }) => mark ?? []);
    // A line that the logs do not explain may be either author's.
    const isExplained = marks.length > 0 && marks.every(({ owners, byPerson }) => owners.length > 0 || byPerson);
    return isExplained && !history.some(isOpaque) ? { ...file, history } : file;
  });
}

/** @param isMeant narrows the changed files further than the job's paths do */
export function survey(job: Job, git: UserGit, isMeant: (file: DirtyFile) => boolean = () => true): Survey {
  const { root } = job.worktree;
  const status = statusFor(job);
  // The files are stamped before the logs are read. A later write, which the logs may lack, changes the stamp.
  const stats = status.files.filter(isMeant).map(({ path }) => ({ path, stat: statOf(path) }));
  // A sandbox hides a file, or keeps it from being made, by mounting /dev/null there. Git lists that as a change.
  const real = stats.filter(({ stat }) => !stat?.isCharacterDevice());
  const stamps = new Map(real.map(({ path, stat }) => [path, stampOf(stat)]));
  let isCurrent = job.pathspecs.length === 0;
  const look = job.look((worktree) => (isCurrent && worktree.root === root ? status : undefined));
  const files = look.ownership.glanceAt([...stamps.keys()]).flatMap(({ dirty, ...file }) => {
    return dirty ? { ...file, dirty, name: shortPath(root, file.path), stamp: stamps.get(file.path) ?? '' } : [];
  });
  isCurrent = false;
  return { ...look, status, files: withFilteredLines(git, look.ownership, files) };
}

export function requireUnchanged(files: SeenFile[]): void {
  if (files.some(({ path, stamp }) => stampOf(statOf(path)) !== stamp)) throw new StartOver();
}
