// Puts our git hooks back after another installer, or a move of the repository, has turned them off.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { applySteps } from '../../files/edits.ts';
import { replaceFile } from '../../files/write.ts';
import type { Repository } from '../../model/worktree.ts';
import { readText, statOf } from '../../platform/disk.ts';
import { pathIn } from '../../platform/paths.ts';
import { homeDir, hooksDir, xdgDir } from '../../platform/places.ts';
import { environment } from '../../platform/scope.ts';
import { isGuarded, worktreesOf } from '../locate.ts';
import { dispatcherDir } from './dispatchers.ts';
import { LAST_WORD } from './names.ts';
import { installGitHooks, planMainWorktree } from './plan.ts';
import { gitHooksIn, hasFirstReleaseHooks } from './state.ts';

/** hooks/agent-hook knows this name too. */
const checkedFile = ({ stateDir }: Repository): string => pathIn(stateDir, 'hooks-checked');

/** Changes whenever anything does that could turn the hooks off. */
function fingerprint(repository: Repository): string {
  const { commonDir } = repository;
  const paths = [
    pathIn(commonDir, 'config'),
    environment().GIT_CONFIG_GLOBAL ?? join(homeDir(), '.gitconfig'),
    join(xdgDir('XDG_CONFIG_HOME', '.config'), 'git/config'),
    ...[pathIn(commonDir, 'hooks'), dispatcherDir(repository)].flatMap((folder) => [folder, join(folder, LAST_WORD)]),
  ];
  return [commonDir, ...paths.map((path) => statOf(path)?.ctimeMs)].join('\n');
}

export const markHooksChecked = (repository: Repository): void =>
  replaceFile(checkedFile(repository), fingerprint(repository));

/** Hooks in the configuration that work are kept, even if this process happens to have an older git on its PATH too. */
const worksByConfig = (repository: Repository): boolean =>
  worktreesOf(repository)
    .slice(0, 1)
    .map(gitHooksIn)
    .some(({ folder }) => !folder);

/** Silent, and cheap while nothing has changed. Only `init` replaces the first release's hooks. */
export function repairGitHooks(repository: Repository): void {
  if (!isGuarded(repository)) return;
  try {
    applySteps(planMainWorktree(repository));
    if (readText(checkedFile(repository)) === fingerprint(repository)) return;
    const canRepair = existsSync(join(hooksDir(), 'git-hook')) && !hasFirstReleaseHooks(repository);
    if (canRepair && !worksByConfig(repository)) installGitHooks(repository);
    markHooksChecked(repository);
  } catch {
    // A sandbox, or a git that holds the configuration's lock. The next call tries again, and `status` tells meanwhile.
  }
}
