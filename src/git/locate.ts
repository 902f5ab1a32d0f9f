// Finds worktrees from the files that git keeps, without starting git.
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Repository, Worktree } from '../model/worktree.ts';
import { listFolder, readText } from '../platform/disk.ts';
import { pathIn, realPath } from '../platform/paths.ts';
import { cached } from '../platform/scope.ts';

export function repositoryAt(gitDir: string): Repository {
  const commonDir = realPath(gitDir, readText(pathIn(gitDir, 'commondir'))?.trim() ?? '.');
  return { commonDir, stateDir: pathIn(commonDir, 'elbowroom') };
}

function readWorktree(root: string): Worktree | undefined {
  const dotGit = pathIn(root, '.git');
  if (!existsSync(dotGit)) return undefined;
  const isFolder = existsSync(pathIn(dotGit, 'HEAD'));
  const link = isFolder ? dotGit : readText(dotGit)?.match(/^gitdir: (.+?)\r?\n?$/s)?.[1];
  if (!link) return undefined;
  const gitDir = realPath(root, link);
  return isFolder || existsSync(pathIn(gitDir, 'HEAD')) ? { ...repositoryAt(gitDir), root, gitDir } : undefined;
}

/** The worktree whose top folder is `root`. */
export const worktreeAt = (root: string): Worktree | undefined => cached(`worktree ${root}`, () => readWorktree(root));

/** The innermost worktree that holds a resolved path, which need not exist. */
export function worktreeOf(path: string): Worktree | undefined {
  for (let folder = path; ; folder = dirname(folder)) {
    const worktree = worktreeAt(folder);
    if (worktree || dirname(folder) === folder) return worktree;
  }
}

/** Also finds a bare repository from inside it. */
export function repositoryOf(path: string): Repository | undefined {
  for (let folder = path; ; folder = dirname(folder)) {
    const isBare = ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(folder, name)));
    const repository = worktreeAt(folder) ?? (isBare ? repositoryAt(folder) : undefined);
    if (repository || dirname(folder) === folder) return repository;
  }
}

/** The worktrees that exist on disk, the main one first. */
export function worktreesOf({ commonDir, stateDir }: Repository): Worktree[] {
  const config = readText(pathIn(commonDir, 'config')) ?? '';
  // A submodule's git folder lies elsewhere, and names its worktree. For a separate git folder, `init` has noted it.
  const named = config.match(/^\s*worktree = "?(.+?)"?$/m)?.[1] ?? readText(pathIn(stateDir, 'main-worktree'));
  const main = named ? realPath(commonDir, named) : basename(commonDir) === '.git' ? dirname(commonDir) : undefined;
  const linked = listFolder(pathIn(commonDir, 'worktrees')).flatMap((name) => {
    const gitDir = join(commonDir, 'worktrees', name);
    const link = readText(pathIn(gitDir, 'gitdir'))?.replace(/\n$/, '');
    return link ? dirname(realPath(gitDir, link)) : [];
  });
  return [...(main && !/^\s*bare = true$/m.test(config) ? [main] : []), ...linked]
    .flatMap((root) => worktreeAt(root) ?? [])
    .filter((worktree) => worktree.commonDir === commonDir);
}

/** The file that `init` makes and `uninstall` removes. The sh hooks look for it too. */
export const guardMarker = ({ stateDir }: Repository): string => pathIn(stateDir, 'guarded');

export const isGuarded = (repository: Repository): boolean => existsSync(guardMarker(repository));
