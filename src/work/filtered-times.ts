// Gates run no filter. They take an LFS or git-crypt file for the work of whoever wrote it after the time in its index
// entry. An entry that is set by hash has no time, so the lines that stay uncommitted would lose their owners.
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { indexedFiles } from '../git/filters.ts';
import { fsPath } from '../platform/file-names.ts';
import { writeContent } from '../snapshots/write.ts';
import { untilUnlocked } from './contention.ts';
import { checkOut, type Entries } from './git/index-file.ts';
import type { UserGit } from './git/user-git.ts';
import type { SeenFile } from './survey.ts';

/** A change is dated by its end, and the command that made it started earlier. */
const LEAD = 60_000;

/** Runs `work`, which gives these files new entries and leaves changes in them, and gives the entries their old times. */
export async function keepingTimes(
  git: UserGit,
  files: SeenFile[],
  entries: Entries,
  work: () => Promise<void>,
): Promise<void> {
  const filtered = files.filter(({ isFiltered, name }) => isFiltered && entries.get(name));
  if (filtered.length === 0) return work();
  const indexed = indexedFiles(
    git.worktree,
    filtered.filter(({ dirty }) => !dirty.staged).map(({ path }) => path),
  );
  const contentOf = checkOut(git, new Map(filtered.map(({ name }) => [name, entries.get(name)])));
  const folder = git.newPath('files');
  for (const { name, path, history } of filtered) {
    const earliest = history.reduce((least, { mark }) => Math.min(least, mark?.at ?? least), Date.now());
    const seconds = (indexed.get(path)?.modifiedAt ?? earliest - LEAD) / 1000;
    writeContent(join(folder, name), contentOf(name));
    utimesSync(fsPath(join(folder, name)), seconds, seconds);
  }
  await work();
  // Git takes a file's time only if the content is the entry's.
  const there = git.with({ GIT_DIR: git.worktree.gitDir, GIT_WORK_TREE: folder, GIT_LITERAL_PATHSPECS: '1' }, folder);
  const names = filtered.map(({ name }) => `${name}\0`).join('');
  const refresh = ['add', '--refresh', '--pathspec-from-file=-', '--pathspec-file-nul'];
  // The work is done, so a failure here must not be reported as its failure.
  await untilUnlocked(() => there.run(refresh, names)).catch(() => {});
}
