import { chmodSync, mkdirSync, renameSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Config } from '../config/config.ts';
import { removeFile, uniqueName } from '../files/write.ts';
import { codeOf, messageOf } from '../model/failure.ts';
import type { SessionId } from '../model/session.ts';
import type { Repository } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { realEntry } from '../platform/paths.ts';
import { type Content, isSame, readContent } from './content.ts';
import type { History, SavedVersion } from './history.ts';
import { isBeforeRestore, successorOf } from './lost.ts';
import { mergeContents } from './merge.ts';
import { saveSnapshot } from './save.ts';
import { areStrangers, has, workOf } from './work.ts';

export type Outcome =
  /** `replaced`: the file held the very write that destroyed the version, or the caller insisted. */
  | { how: 'restored' | 'merged' | 'replaced'; undo?: string }
  | { how: 'present' }
  | { how: 'refused'; obstacle: string; canForce: boolean };

type Plan = { how: 'restored' | 'merged' | 'replaced'; content: Content } | { obstacle: string };

/** Whether the file is as the overwrite left it. What follows a git command is somebody's later work. */
function holdsOverwrite(history: History, version: SavedVersion): boolean {
  const next = successorOf(history, version);
  if (/\bgit\b/.test(version.destruction?.command ?? '')) return false;
  if (!next) return areStrangers(version.content, history.current);
  return isSame(next.content, history.current) && isSame(next.base, version.base);
}

function plan(history: History, version: SavedVersion, force: boolean): Plan {
  const { current } = history;
  const { base, content } = version;
  const next = successorOf(history, version)?.content;
  if (force || (isBeforeRestore(version) && next && isSame(next, current))) return { how: 'replaced', content };
  let merged = mergeContents(base, content, current);
  // Where the loss only took lines away, what it left is the nearer common ancestor.
  if ('obstacle' in merged && next && has(content, workOf(next, base))) merged = mergeContents(next, content, current);
  if (!('obstacle' in merged))
    return { how: merged.bytes.equals(content.bytes) ? 'restored' : 'merged', content: merged };
  return holdsOverwrite(history, version) ? { how: 'replaced', content } : merged;
}

/** By rename, so that a symlink at the path is replaced and not followed. */
function write(path: string, { kind, mode, bytes }: Content): void {
  if (kind === 'absent') return unlinkSync(path);
  mkdirSync(dirname(path), { recursive: true });
  const temporary = join(dirname(path), `.elbowroom-${uniqueName()}`);
  try {
    if (kind === 'symlink') symlinkSync(bytes, temporary);
    else {
      writeFileSync(temporary, bytes, { mode, flag: 'wx' });
      chmodSync(temporary, mode & 0o777);
    }
    renameSync(temporary, path);
  } finally {
    removeFile(temporary);
  }
}

function obstacleAt(path: string): string | undefined {
  if (path.toLowerCase().split('/').includes('.git')) return 'it lies in a git folder';
  if (realEntry(path) !== path) return 'a folder on the way to it is now a symlink';
  const stat = statOf(path);
  return stat && !stat.isFile() && !stat.isSymbolicLink() ? 'a folder or a special file is in its place' : undefined;
}

export interface RestoreOptions {
  force: boolean;
  by?: SessionId;
}

/** Brings one version back. What was there is saved first, or else it is left alone. */
export function restoreVersion(
  repository: Repository,
  config: Config,
  history: History,
  version: SavedVersion,
  { force, by }: RestoreOptions,
): Outcome {
  const { path, root, current } = history;
  const refuse = (obstacle: string, canForce = false): Outcome => ({ how: 'refused', obstacle, canForce });
  const obstacle = obstacleAt(path);
  if (obstacle) return refuse(obstacle);
  const planned = plan(history, version, force);
  if ('obstacle' in planned) return refuse(`it has gained other work since, and ${planned.obstacle}`, true);
  if (isSame(planned.content, current) && planned.content.mode === current.mode) return { how: 'present' };

  const cause = { kind: 'before-restore', command: 'elbowroom restore', by } as const;
  const { id } = saveSnapshot(repository, config, { root, files: [{ path, owners: [] }], cause });
  if (!id && current.kind !== 'absent') return refuse('what is there now could not be saved; move it away first');
  try {
    if (!isSame(readContent(path, statOf(path)), current)) return refuse('it has just been written to; try again');
    write(path, planned.content);
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return refuse(messageOf(error));
  }
  const kept = planned.how === 'merged' ? (history.versions.at(-1)?.owners ?? []) : [];
  const owners = [...new Set([...kept, ...version.owners])];
  saveSnapshot(repository, config, { root, files: [{ path, owners }], cause: { kind: 'seen' } });
  return { how: planned.how, undo: current.kind === 'absent' ? undefined : id };
}
