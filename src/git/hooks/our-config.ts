// The two files of git settings that we keep in the state folder. The repository's configuration includes the first.
import type { Repository } from '../../model/worktree.ts';
import { pathIn } from '../../platform/paths.ts';

export const ourConfigFile = ({ stateDir }: Repository): string => pathIn(stateDir, 'gitconfig');
export const hooksPathFile = ({ stateDir }: Repository): string => pathIn(stateDir, 'hooks.gitconfig');

export const configValue = (text: string): string => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

/**
 * Our hooks path is absolute, so it must not outlive a move of the repository. Git skips an include that it cannot
 * find, and the repository then has its own hooks back. (With an `includeIf`, Claude Code refuses to make worktrees.)
 */
export const hooksPathInclude = (repository: Repository): string =>
  `[include]\n\tpath = ${configValue(hooksPathFile(repository))}\n`;
