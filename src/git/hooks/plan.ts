// How the gates get into git's way, taking over as little as possible:
// - where every git is 2.54 or later, as hooks that the configuration names;
// - else as stubs in the repository's hooks folder;
// - or, where `core.hooksPath` names another folder, as dispatchers.
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { applySteps, planRemoval, type Step, stepsFor } from '../../files/edits.ts';
import type { Repository, Worktree } from '../../model/worktree.ts';
import { statOf } from '../../platform/disk.ts';
import { realPath } from '../../platform/paths.ts';
import { dispatcherDir, dispatcherFiles, ownHookFolders, planDispatchers } from './dispatchers.ts';
import { planGate, planStubRemoval, stubRunBy } from './folder.ts';
import { gitsOnPath, planInclude, planIncludeAtEnd, planIncludeRemoval, runsConfigHooks } from './git-config.ts';
import { planHandBack } from './hand-back.ts';
import { CONFIG_HOOKS, FILE_HOOKS, LAST_WORD } from './names.ts';
import { configValue, hooksPathFile, hooksPathInclude, ourConfigFile } from './our-config.ts';
import { gateCondition, nameScripts } from './stub.ts';

/** Planned again just before it is applied, since earlier phases move hooks. */
type Phase = () => Step[];

const SETTINGS = 'git settings that turn the hooks on';

const usualFolder = ({ commonDir }: Repository): string => join(commonDir, 'hooks');

const planSettings = (path: string, content: string): Step[] =>
  stepsFor({ path, content, mode: 0o644, what: SETTINGS });

function configHook(hook: string): string {
  // Git runs this in sh with ` "$@"` appended, which the final `:` takes. Sourcing saves a second sh.
  const run = `set -- ${hook} "$@"; . "$elbowroom_hooks/git-hook"; exit; :`;
  const command = `${nameScripts()}; ${gateCondition(hook)} || exit 0; ${run}`;
  return `[hook "elbowroom-${hook}"]\n\tevent = ${hook}\n\tcommand = ${configValue(command)}\n`;
}

const planStubsRemoval = (repository: Repository): Step[] =>
  FILE_HOOKS.flatMap((hook) => planStubRemoval(usualFolder(repository), hook));

/** The setting goes before the folder, so that git never looks for hooks where there are none. */
function planDispatchersRemoval(repository: Repository): Step[] {
  const files = [hooksPathFile(repository), dispatcherDir(repository), ...dispatcherFiles(repository)];
  return [...planHandBack(repository), ...planRemoval('our own hooks path, which is not needed', ...files)];
}

const planSettingsRemoval = (repository: Repository): Step[] => [
  ...planIncludeRemoval(repository),
  ...planDispatchersRemoval(repository),
  ...planRemoval(SETTINGS, ourConfigFile(repository)),
];

function phasesFor(repository: Repository): Phase[] {
  const usual = usualFolder(repository);
  // Hook files serve every git. Once an older one has needed them, they stay, whichever git runs `init` next.
  const hasFiles = [usual, dispatcherDir(repository)].some((folder) => stubRunBy(folder, LAST_WORD));
  if (!hasFiles && gitsOnPath().every((git) => runsConfigHooks(git))) {
    const hooks = CONFIG_HOOKS.map(configHook).join('');
    return [() => [...planSettings(ourConfigFile(repository), hooks), ...planInclude(repository)]];
  }
  const ownFolders = ownHookFolders(repository);
  // A hooks folder that is a symlink is often a tracked one.
  if (ownFolders.every((folder) => realPath(folder) === usual) && !statOf(usual)?.isSymbolicLink()) {
    return [() => planSettingsRemoval(repository), () => FILE_HOOKS.flatMap((hook) => planGate(usual, hook))];
  }
  return [
    () => [
      ...planDispatchers(repository, ownFolders),
      ...planSettings(hooksPathFile(repository), `[core]\n\thooksPath = ${configValue(dispatcherDir(repository))}\n`),
      ...planSettings(ourConfigFile(repository), hooksPathInclude(repository)),
      ...planIncludeAtEnd(repository),
      ...planStubsRemoval(repository),
    ],
  ];
}

/** Nothing of git's own leads from a separate git folder to its main worktree. `worktreesOf` reads this file. */
export function planMainWorktree(place: Repository | Worktree): Step[] {
  if (!('root' in place) || place.gitDir !== place.commonDir) return [];
  const content = place.gitDir === join(place.root, '.git') ? undefined : place.root;
  return stepsFor({ path: join(place.stateDir, 'main-worktree'), content, what: 'where the worktree is' });
}

export const planGitHooks = (repository: Repository): Step[] => [
  ...planMainWorktree(repository),
  ...phasesFor(repository).flatMap((phase) => phase()),
];

export function installGitHooks(repository: Repository): void {
  applySteps(planMainWorktree(repository));
  for (const phase of phasesFor(repository)) applySteps(phase());
  // Git dies on an include that it may not read, so other users must be able to reach these files, and no others.
  for (const folder of [repository.stateDir, dispatcherDir(repository)].filter(existsSync)) chmodSync(folder, 0o711);
}

export const planGitHooksRemoval = (repository: Repository): Step[] => [
  ...planStubsRemoval(repository),
  ...planSettingsRemoval(repository),
];
