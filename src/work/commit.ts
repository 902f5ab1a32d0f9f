// Commits everything but peers' lines. It drives the hooks itself, because `git commit` would take whatever a
// pre-commit hook adds back, and would not notice a peer's commit under a private index.
import { copyFileSync, mkdtempSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join, relative } from 'node:path';
import { changedBetween } from '../git/history.ts';
import { operationIn } from '../git/operation.ts';
import { fields, tryGit } from '../git/run.ts';
import { readStatus, type Status } from '../git/status.ts';
import { recordAuthor } from '../journal/authors.ts';

import type { Change } from '../model/change.ts';
import { Failure } from '../model/failure.ts';
import type { SessionId } from '../model/session.ts';
import type { Worktree } from '../model/worktree.ts';
import { DAY, removeExpired } from '../files/expiry.ts';
import { makeFolder, replaceFile } from '../files/write.ts';
import { readText, statOf } from '../platform/disk.ts';
import { UserGit } from './git.ts';
import { partialEntries, type Scene, select, type Selected } from './selection.ts';
import { updateSharedIndex } from './shared-index.ts';

export interface Request {
  worktree: Worktree;
  cwd: string;
  pathspecs: string[];
  message: string;
  callers: SessionId[];
  /** A new look at the logs and the files. Hooks take time, and peers go on working. */
  look(): Scene;
}

export interface Outcome {
  /** Absent in a dry run. */
  commit?: string;
  branch?: string;
  files: string[];
  leftOut: Change[];
}

const MOST_TRIES = 3;

/** Submodules have no lines and no owners, but a moved one is a change to commit. */
function movedSubmodules({ worktree, pathspecs, cwd }: Request): string[] {
  if (!statOf(join(worktree.root, '.gitmodules'))) return [];
  const flags = ['--porcelain=v2', '-z', '-uno', '--no-renames', '--ignore-submodules=dirty'];
  const rows = fields(tryGit(worktree, ['status', ...flags, '--', ...pathspecs], { cwd }) ?? '');
  return rows
    .map((row) => row.split(' '))
    .flatMap((columns) => (columns[2]?.startsWith('S') ? columns.slice(8).join(' ') : []));
}

function choose(request: Request): { status: Status; selected: Selected[]; submodules: string[]; outcome: Outcome } {
  const { worktree, pathspecs, cwd } = request;
  const operation = operationIn(worktree);
  if (operation) throw new Failure('failed', `a ${operation.kind} is in progress here.`, ['Finish it with git first.']);
  const status = readStatus(worktree, pathspecs, { cwd });
  const unmerged = status.files.find((file) => file.unmerged);
  if (unmerged) throw new Failure('failed', `${unmerged.path} has a conflict.`, ['Resolve it and `git add` it first.']);
  const selected = select(
    request.look(),
    status.files.map(({ path }) => ({ path, version: { kind: 'disk' } })),
  );
  const submodules = movedSubmodules(request);
  const files = selected
    .filter(({ taken, leftOut }) => taken.length > 0 || leftOut.length === 0)
    .map(({ file }) => file.path);
  const outcome = {
    branch: status.branch,
    files: [...files, ...submodules.map((name) => join(worktree.root, name))],
    leftOut: selected.flatMap(({ leftOut }) => leftOut),
  };
  return { status, selected, submodules, outcome };
}

export const previewCommit = (request: Request): Outcome => choose(request).outcome;

function checkPathspecs({ worktree, pathspecs, cwd }: Request): void {
  for (const pathspec of pathspecs.filter((one) => !one.startsWith(':'))) {
    const isKnown = tryGit(worktree, ['ls-files', '-co', '--exclude-standard', '--', pathspec], { cwd });
    if (isKnown === undefined || (!isKnown && readStatus(worktree, [pathspec], { cwd }).files.length === 0)) {
      throw new Failure('usage', `${pathspec} matches no file in this worktree.`);
    }
  }
}

function startIndex(git: UserGit, index: string, head: string | undefined): void {
  const shared = join(git.worktree.gitDir, 'index');
  rmSync(index, { force: true });
  if (statOf(shared)) {
    // The copy keeps the file times that git has cached. Git trusts them only as far as the index's own time.
    const { atime, mtime } = statSync(shared);
    copyFileSync(shared, index);
    utimesSync(index, atime, mtime);
  }
  git.run(['read-tree', ...(head ? ['--reset', head] : ['--empty'])]);
}

function finalMessage(git: UserGit, message: string): string {
  const file = join(git.scratch, 'COMMIT_EDITMSG');
  replaceFile(file, git.run(['stripspace'], message).concat('\n'));
  if (!git.runHook('prepare-commit-msg', file, 'message')) throw refusedBy('prepare-commit-msg');
  if (!git.runHook('commit-msg', file)) throw refusedBy('commit-msg');
  return git.run(['stripspace'], readText(file) ?? '');
}

const refusedBy = (hook: string): Failure =>
  new Failure('failed', `the ${hook} hook failed, so nothing was committed.`);

/** Undefined if a peer committed meanwhile. */
async function tryCommit(request: Request, scratch: string): Promise<Outcome | undefined> {
  const { worktree } = request;
  const { status, selected, submodules, outcome } = choose(request);
  if (outcome.files.length === 0) return outcome;
  const [shared, index] = [new UserGit(worktree, scratch), join(scratch, 'index')];
  const git = new UserGit(worktree, scratch, index);
  startIndex(git, index, status.head);
  const base = git.run(['write-tree']);
  const whole = selected.filter(({ leftOut }) => leftOut.length === 0).map(({ file }) => file);
  const nameOf = ({ path }: { path: string }): string => relative(worktree.root, path);
  // A file that was taken out of the index, and that git now ignores, stays out.
  const untracked = whole.filter(({ dirty }) => dirty?.staged && !dirty.unstaged && !dirty.index).map(nameOf);
  const wholeNames = [...whole.map(nameOf), ...submodules];
  git.run(
    ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'],
    wholeNames.map((name) => `${name}\0`).join(''),
  );
  const composed = partialEntries(git, selected, 'disk');
  git.setEntries([...untracked.map((name) => ({ name })), ...composed], base.length);

  const headNow = (): string | undefined => tryGit(worktree, ['rev-parse', '-q', '--verify', 'HEAD'])?.trim();
  const passed = git.runHook('pre-commit');
  if (headNow() !== status.head) return undefined;
  if (!passed) throw refusedBy('pre-commit');
  const message = finalMessage(git, request.message);
  const scene = request.look();
  const staged = changedBetween(worktree, base, git.run(['write-tree']));
  // What was composed above holds no peer's line, as long as no hook has touched it.
  const known = new Set(composed.map(({ blob }) => blob?.hash));
  const unchecked = staged.filter(({ version }) => version.kind !== 'blob' || !known.has(version.hash));
  git.setEntries(partialEntries(git, select(scene, unchecked), 'index'), base.length);
  const before = scene.ownership.ofAll(staged.map(({ path }) => path));
  const tree = git.run(['write-tree']);
  if (tree === base) return { ...outcome, files: [] };

  const signs = tryGit(worktree, ['config', '--type=bool', 'commit.gpgSign'])?.trim() === 'true';
  const commit = git.run(
    ['commit-tree', tree, ...(status.head ? ['-p', status.head] : []), ...(signs ? ['-S'] : [])],
    `${message}\n`,
  );
  recordAuthor(worktree, commit, { sessions: request.callers, at: Date.now() });
  try {
    shared.run(['update-ref', '-m', `commit: ${message.split('\n')[0]}`, 'HEAD', commit, status.head ?? '']);
  } catch (error) {
    if (headNow() !== status.head) return undefined;
    throw error;
  }
  const files = changedBetween(worktree, base, tree).map(({ path }) => path);
  const names = [...new Set([...files.map((path) => nameOf({ path })), ...wholeNames])];
  await updateSharedIndex(shared, git, scene.relations, before, names, base.length);
  shared.runHook('post-commit');
  return { ...outcome, commit, files: [...files, ...submodules.map((name) => join(worktree.root, name))] };
}

/** With nothing to take, the outcome has no commit and no files. */
export async function commitAroundPeers(request: Request): Promise<Outcome> {
  checkPathspecs(request);
  const folder = join(request.worktree.stateDir, 'commits');
  makeFolder(folder);
  // A commit that was killed leaves its folder behind.
  removeExpired(folder, DAY);
  const scratch = mkdtempSync(`${folder}/`);
  try {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const outcome = await tryCommit(request, scratch);
      if (outcome) return outcome;
    }
    throw new Failure('failed', 'other sessions kept committing while the hooks ran, so nothing was committed.', [
      'Try again.',
    ]);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
