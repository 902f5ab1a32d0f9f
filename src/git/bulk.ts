// A folder of thousands of untracked files, such as a `venv` that nobody ignored, is one thing and not many.
import type { Worktree } from '../model/worktree.ts';
import { fields, tryGit } from './run.ts';

const MOST_UNTRACKED = 1000;

function folderAmong(folders: Map<string, unknown>, name: string): string | undefined {
  for (let end = name.indexOf('/'); end >= 0; end = name.indexOf('/', end + 1)) {
    if (folders.has(name.slice(0, end + 1))) return name.slice(0, end);
  }
  return undefined;
}

/** Splits the names of all untracked files into the folders of bulk, and the files that lie in none. */
export function splitOffBulk(worktree: Worktree, untracked: string[]): { bulk: string[]; loose: string[] } {
  if (untracked.length <= MOST_UNTRACKED) return { bulk: [], loose: untracked };
  // With `--directory`, git names a folder that holds nothing tracked, and does not enter it.
  const listed = tryGit(worktree, ['ls-files', '-z', '--others', '--exclude-standard', '--directory']) ?? '';
  const counts = new Map(fields(listed).map((name) => [name, 0]));
  const folders = untracked.map((name) => folderAmong(counts, name));
  for (const folder of folders) if (folder) counts.set(`${folder}/`, (counts.get(`${folder}/`) ?? 0) + 1);
  const bulk = new Set([...counts].flatMap(([name, count]) => (count > MOST_UNTRACKED ? name.slice(0, -1) : [])));
  return { bulk: [...bulk], loose: untracked.filter((_, index) => !bulk.has(folders[index] ?? '')) };
}
