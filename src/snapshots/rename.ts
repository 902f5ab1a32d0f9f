// Snapshots are filed under absolute paths, so they have to move when their repository is renamed or copied.
import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { writeRecord } from '../files/records.ts';
import { attempt, makeFolder, removeFile, replaceFile } from '../files/write.ts';
import { worktreesOf } from '../git/locate.ts';
import type { Repository } from '../model/worktree.ts';
import { readText } from '../platform/disk.ts';
import { shortPath } from '../platform/paths.ts';
import { allFolders, folderOf, partOf, PARTS, type Snapshot, snapshotsIn, storeOf } from './store.ts';

/** The old record is removed last, so a move that was cut short is finished by the next call. */
function move(repository: Repository, folder: string, snapshot: Snapshot, root: string): void {
  const { id } = snapshot;
  const path = join(root, shortPath(snapshot.root, snapshot.path));
  const target = folderOf(repository, path, snapshot.staged !== undefined);
  makeFolder(target);
  for (const part of PARTS.filter((one) => one !== 'json'))
    attempt(() => renameSync(partOf(folder, id, part), partOf(target, id, part)));
  writeRecord(partOf(target, id, 'json'), { ...snapshot, root, path });
  removeFile(partOf(folder, id, 'json'));
}

/** Files the snapshots of the main worktree under its present path, if that has changed since the last call. */
export function followRename(repository: Repository): void {
  if (!existsSync(storeOf(repository))) return;
  const root = worktreesOf(repository).find(({ gitDir }) => gitDir === repository.commonDir)?.root;
  const record = join(storeOf(repository), 'root');
  const before = readText(record);
  if (root === undefined || root === before) return;
  for (const folder of before === undefined ? [] : allFolders(repository))
    for (const snapshot of snapshotsIn(folder)) if (snapshot.root === before) move(repository, folder, snapshot, root);
  replaceFile(record, root);
}
