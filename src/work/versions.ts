// Reads the versions of files that the splitter composes from.
import { entriesAt } from '../git/trees.ts';
import { statOf } from '../platform/disk.ts';
import { type Content, readContent } from '../snapshots/content.ts';
import { checkOut, type IndexFile, isSameEntry } from './git/index-file.ts';
import type { UserGit } from './git/user-git.ts';
import { Refusal } from './refusal.ts';
import { compose, type Versions } from './split/compose.ts';
import { transplant } from './split/transplant.ts';
import type { SplitFile } from './selection.ts';
import { requireUnchanged } from './survey.ts';

export type LoadedFile = SplitFile & Versions;

export interface NewVersion extends SplitFile {
  content: Content;
}

/** Starts over if a file is no longer the one whose lines are known. */
export function loadVersions(git: UserGit, files: SplitFile[], withHead?: IndexFile): LoadedFile[] {
  const inHead = checkOut(git, new Map(files.map(({ name, dirty }) => [name, dirty.head])), withHead);
  const loaded = files.map((file) => ({
    ...file,
    head: inHead(file.name),
    disk: readContent(file.path, statOf(file.path)),
  }));
  requireUnchanged(files);
  return loaded;
}

export const withChosenEdits = (file: LoadedFile): NewVersion => ({
  ...file,
  content: compose(file, file.chosen, 'head'),
});

/** The files as another commit has them, with the chosen edits added. */
export function versionsOn(git: UserGit, files: SplitFile[], commit: { hash: string; name: string }): NewVersion[] {
  const entries = entriesAt(
    git.worktree,
    commit.hash,
    files.map(({ path }) => path),
  );
  const differing = files.filter(({ path, dirty }) => !isSameEntry(entries.get(path), dirty.head));
  const there = checkOut(git, new Map(differing.map(({ name, path }) => [name, entries.get(path)])));
  const conflicts: { path: string }[] = [];
  const versions = loadVersions(git, files).flatMap((file) => {
    if (isSameEntry(entries.get(file.path), file.dirty.head)) return withChosenEdits(file);
    const content = transplant(file, there(file.name), { add: file.chosen });
    if (!content) conflicts.push({ path: file.path });
    return content ? { ...file, content } : [];
  });
  if (conflicts.length > 0) throw new Refusal({ kind: 'conflict', with: commit.name, conflicts });
  return versions;
}
