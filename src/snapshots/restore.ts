import type { Config } from '../config/config.ts';
import { worktreeAt } from '../git/locate.ts';
import { codeOf, messageOf } from '../model/failure.ts';
import type { SessionId } from '../model/session.ts';
import type { Repository } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { realEntry } from '../platform/paths.ts';
import { type Content, isSame, readContent } from './content.ts';
import { type History, isBeforeRestore, type SavedVersion, successorOf } from './history.ts';
import { mergeContents } from './merge.ts';
import { saveSnapshot } from './save.ts';
import { asCheckedOut } from './staged.ts';
import { areStrangers, has, workOf } from './uncommitted-work.ts';
import { writeContent } from './write.ts';

/** `replaced`: the file held the very write that destroyed the version, or the caller insisted. */
type How = 'restored' | 'merged' | 'replaced';

interface Refusal {
  how: 'refused';
  obstacle: string;
  canForce: boolean;
}

/** What a restore would write. */
export interface Plan {
  how: How;
  content: Content;
}

/** `undo` is the snapshot of what was there before. */
export type Outcome = { how: How; undo?: string } | { how: 'present' } | Refusal;

const refuse = (obstacle: string, canForce = false): Refusal => ({ how: 'refused', obstacle, canForce });

/** `elbowroom discard` and `move` take one session's lines out of a file and leave the others. */
const wasTakenOut = ({ destruction }: SavedVersion): boolean =>
  /^elbowroom (discard|move)$/.test(destruction?.command ?? '');

/** Whether the file is as the overwrite left it. What follows a discard is somebody's later work. */
function holdsOverwrite(history: History, version: SavedVersion): boolean {
  const { path, current } = history;
  if (version.staged) return (statOf(path)?.ctimeMs ?? Infinity) <= version.lastAt;
  if (wasTakenOut(version) || /\bgit\b/.test(version.destruction?.command ?? '')) return false;
  const next = successorOf(history, version);
  return next
    ? isSame(next.content, current) && isSame(next.base, version.base)
    : areStrangers(version.content, current);
}

function contentForDisk({ root, path }: History, { staged, content }: SavedVersion): Content {
  const worktree = root === undefined ? undefined : worktreeAt(root);
  return staged && worktree ? asCheckedOut(worktree, path, staged, content) : content;
}

function combine(history: History, version: SavedVersion, force: boolean): Plan | Refusal {
  const { current } = history;
  const { base } = version;
  const content = contentForDisk(history, version);
  const next = successorOf(history, version)?.content;
  if (force || (isBeforeRestore(version) && next && isSame(next, current))) return { how: 'replaced', content };
  let merged = mergeContents(next && wasTakenOut(version) ? next : base, content, current);
  // Where the loss only took lines away, what it left is the nearer common ancestor.
  if ('obstacle' in merged && next && has(content, workOf(next, base))) merged = mergeContents(next, content, current);
  if (!('obstacle' in merged))
    return { how: merged.bytes.equals(content.bytes) ? 'restored' : 'merged', content: merged };
  if (holdsOverwrite(history, version)) return { how: 'replaced', content };
  return refuse(`it has gained other work since, and ${merged.obstacle}`, true);
}

function obstacleAt(path: string): string | undefined {
  if (path.toLowerCase().split('/').includes('.git')) return 'it lies in a git folder';
  if (realEntry(path) !== path) return 'a folder on the way to it is now a symlink';
  const stat = statOf(path);
  return stat && !stat.isFile() && !stat.isSymbolicLink() ? 'a folder or a special file is in its place' : undefined;
}

/** What bringing the version back would write, or the outcome if there is nothing to write. It changes nothing. */
export function planRestore(
  history: History,
  version: SavedVersion,
  force: boolean,
): Plan | Refusal | { how: 'present' } {
  const { path, current } = history;
  const obstacle = obstacleAt(path);
  const plan = obstacle ? refuse(obstacle) : combine(history, version, force);
  const isThere = plan.how !== 'refused' && isSame(plan.content, current) && plan.content.mode === current.mode;
  return isThere ? { how: 'present' } : plan;
}

export interface Restorer {
  repository: Repository;
  config: Config;
  by?: SessionId;
}

/** Writes what was planned. What was there is saved first, or else it is left alone. */
export function applyRestore(
  { repository, config, by }: Restorer,
  history: History,
  version: SavedVersion,
  plan: Plan,
): Outcome {
  const { path, root, current } = history;
  const cause = { kind: 'before-restore', command: 'elbowroom restore', by } as const;
  const { id } = saveSnapshot(repository, config, { root, files: [{ path, owners: [] }], cause });
  if (!id && current.kind !== 'absent') return refuse('what is there now could not be saved; move it away first');
  try {
    if (!isSame(readContent(path, statOf(path)), current)) return refuse('it has just been written to; try again');
    writeContent(path, plan.content);
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return refuse(messageOf(error));
  }
  const kept = plan.how === 'merged' ? (history.versions.at(-1)?.owners ?? []) : [];
  const owners = [...new Set([...kept, ...version.owners])];
  saveSnapshot(repository, config, { root, files: [{ path, owners }], cause: { kind: 'seen' } });
  return { how: plan.how, undo: current.kind === 'absent' ? undefined : id };
}
