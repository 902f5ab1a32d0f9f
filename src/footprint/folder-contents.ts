import { type Dirent, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { worktreeAt, worktreesOf } from '../git/locate.ts';
import { fields, tryGit } from '../git/run.ts';
import { literal } from '../git/status.ts';
import { submodulesOf } from '../git/submodules.ts';
import type { Worktree } from '../model/worktree.ts';
import { checkDeadline } from '../platform/deadline.ts';
import { isWithin } from '../platform/paths.ts';
import type { Projection } from './projection.ts';

/** Keeps a removal of a huge folder quick to judge. Changed files in a worktree are found whatever their number. */
const MOST_ENTRIES = 5000;

export interface FolderContents {
  files: string[];
  /** Those whose root is the folder or lies below it. */
  worktrees: Worktree[];
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Shallow entries first, so that the limit cuts off the depths of dependency folders. */
function walk(top: string): FolderContents {
  const contents: FolderContents = { files: [], worktrees: [] };
  const folders = [top];
  for (const folder of folders) {
    checkDeadline();
    const worktree = worktreeAt(folder);
    if (worktree) contents.worktrees.push(worktree);
    else {
      const room = Math.max(0, MOST_ENTRIES - contents.files.length - folders.length);
      for (const entry of room > 0 ? entriesOf(folder).slice(0, room) : []) {
        (entry.isDirectory() ? folders : contents.files).push(join(folder, entry.name));
      }
    }
  }
  return contents;
}

/** What lies below a folder, without bulk and the files that git ignores. `holder` is the worktree around it. */
export function folderContents(folder: string, holder?: Projection): FolderContents {
  if (!holder) return walk(folder);
  const { worktree, status } = holder;
  const skipped = status.bulk.map(
    (path) => `--exclude=${path.slice(worktree.root.length).replace(/[\\*?[ ]/g, '\\$&')}`,
  );
  const args = [
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
    ...skipped,
    '--',
    literal(worktree, folder),
  ];
  const names = fields(tryGit(worktree, args) ?? '');
  const repositories = names.flatMap((name) =>
    name.endsWith('/') ? (worktreeAt(join(worktree.root, name.slice(0, -1))) ?? []) : [],
  );
  const candidates = [worktree, ...worktreesOf(worktree), ...submodulesOf(worktree, true), ...repositories];
  const inside = candidates.filter(({ root }) => isWithin(folder, root));
  return {
    files: names.slice(0, MOST_ENTRIES).map((name) => join(worktree.root, name.replace(/\/$/, ''))),
    worktrees: [...new Map(inside.map((each) => [each.root, each])).values()],
  };
}
