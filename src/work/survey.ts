// One look at the changed files: which they are, and whose each line is.
import { resolve } from 'node:path';
import { type DirtyFile, literal, readStatus, startStatus, type Status } from '../git/status.ts';
import { tryGit } from '../git/run.ts';
import { extended } from '../model/objects.ts';
import type { Ownership, WovenFile } from '../ownership/ownership.ts';
import { changeTimeOf } from '../ownership/replay/disk-version.ts';
import { CLOCK_SLACK } from '../ownership/replay/timeline.ts';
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

/** `git add -A` takes a folder of thousands of untracked files too, and a session may have written some of them. */
function withBulk({ worktree }: Job, status: Status): Status {
  const folders = status.bulk.map((folder) => literal(worktree, folder));
  const inBulk = folders.length > 0 ? readStatus(worktree, folders).files : [];
  return { ...status, bulk: [], files: [...status.files, ...inBulk] };
}

function statusFor(job: Job): Status {
  try {
    const status = readStatus(job.worktree, job.pathspecs, { cwd: job.cwd });
    checkPathspecs(job, status.files);
    return withBulk(job, status);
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

function surveyOf(job: Job, git: UserGit, status: Status, meant: DirtyFile[], lookWith = job.look): Survey {
  const { root } = job.worktree;
  // The files are stamped before the logs are read. A later write, which the logs may lack, changes the stamp.
  const stats = meant.map(({ path }) => ({ path, stat: statOf(path) }));
  // A sandbox hides a file, or keeps it from being made, by mounting /dev/null there. Git lists that as a change.
  const real = stats.filter(({ stat }) => !stat?.isCharacterDevice());
  const stamps = new Map(real.map(({ path, stat }) => [path, stampOf(stat)]));
  let isCurrent = job.pathspecs.length === 0;
  const look = lookWith((worktree) => (isCurrent && worktree.root === root ? status : undefined));
  const files = look.ownership.glanceAt([...stamps.keys()]).flatMap((file) => {
    const { path, dirty } = file;
    return dirty ? extended(file, { dirty, name: shortPath(root, path), stamp: stamps.get(path) ?? '' }) : [];
  });
  isCurrent = false;
  return { ...look, status, files: withFilteredLines(git, look.ownership, files) };
}

/** @param isMeant narrows the changed files further than the job's paths do */
export function survey(job: Job, git: UserGit, isMeant: (file: DirtyFile) => boolean = () => true): Survey {
  const status = statusFor(job);
  return surveyOf(job, git, status, status.files.filter(isMeant));
}

/** Reads the logs while git looks at the whole tree. It trusts the files' times, so it is for showing and not for acting. */
export async function quickSurvey(job: Job, git: UserGit): Promise<Survey> {
  if (job.pathspecs.length > 0) return survey(job, git);
  let known: Parameters<Job['look']>[0] | undefined;
  const readLogs = async (): Promise<Look> => job.look((worktree) => known?.(worktree));
  const [whole, early] = await Promise.all([startStatus(job.worktree), readLogs()]);
  const status = withBulk(job, whole);
  return surveyOf(job, git, status, status.files, (knownStatus) => {
    known = knownStatus;
    const isOutdated = status.files.some(({ path }) => changeTimeOf(path) >= status.at - CLOCK_SLACK);
    return isOutdated ? job.look(knownStatus) : early;
  });
}

export function requireUnchanged(files: SeenFile[]): void {
  if (files.some(({ path, stamp }) => stampOf(statOf(path)) !== stamp)) throw new StartOver();
}
