// Writes working files, so that their lines keep their owners.
import { rmdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt } from '../files/write.ts';
import { statOf } from '../platform/disk.ts';
import { fsPath } from '../platform/file-names.ts';
import { isWithin } from '../platform/paths.ts';
import { ABSENT, type Content, isExecutable } from '../snapshots/content.ts';
import { writeContent } from '../snapshots/write.ts';
import type { Job, Look } from './job.ts';

export interface Rewrite {
  path: string;
  content: Content;
}

/** As git does, it removes the folders that a removal leaves empty, but not the one that the caller is in. */
function remove({ cwd }: Job, path: string): void {
  if (statOf(path)?.isDirectory() === false) writeContent(path, ABSENT);
  let folder = dirname(path);
  while (!isWithin(folder, cwd) && attempt(() => rmdirSync(fsPath(folder)))) folder = dirname(folder);
}

/** Git knows only the executable bit, so a file keeps its other permissions. */
function write(path: string, content: Content): void {
  const stat = statOf(path);
  const keepsMode = stat?.isFile() && isExecutable({ ...content, mode: stat.mode }) === isExecutable(content);
  writeContent(path, stat && keepsMode ? { ...content, mode: stat.mode & 0o777 } : content);
}

/** Removals come first, since a file may take the place of a folder. */
export function writeFiles(job: Job, files: Rewrite[]): void {
  for (const { path, content } of files) if (content.kind === 'absent') remove(job, path);
  for (const { path, content } of files) if (content.kind !== 'absent') write(path, content);
}

/** @param files those that `work` writes, each with the file that its new lines come from */
export async function keepingOwners(
  { ownership }: Look,
  files: { path: string; from?: string }[],
  work: () => void | Promise<void>,
): Promise<void> {
  const done = ownership.startRewrite(files.map(({ path, from }) => ({ path, from })));
  try {
    await work();
  } finally {
    done();
  }
}
