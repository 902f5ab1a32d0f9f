// Puts the gates in git's way through the configuration, which covers every worktree and edits nobody's hooks.
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '../files/write.ts';
import type { Repository } from '../model/worktree.ts';
import { hooksDir } from '../platform/places.ts';
import { dispatcherDir, planDispatchers } from './dispatcher.ts';
import { type Edit, isNeeded, removal } from './edits.ts';
import { hasConfigHooks } from './git-client.ts';
import { GATED_HOOKS } from './hook-names.ts';
import { addInclude } from './include.ts';
import { shWord } from './template.ts';

const HOOKS_PATH_FILE = 'hooks.gitconfig';

const configText = (text: string): string => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

function settings({ stateDir }: Repository, name: string, content: string): Edit {
  return { path: join(stateDir, name), content, mode: 0o644, what: 'git settings that turn the hooks on' };
}

function configHook(name: string): string {
  // Git runs this in sh with ` "$@"` appended, which the final `:` takes. Sourcing saves a second sh.
  const script = '"$elbowroom_hooks/git-hook"';
  const command = `elbowroom_hooks=${shWord(hooksDir())}; [ -r ${script} ] || exit 0; set -- ${name} "$@"; . ${script}; exit; :`;
  return `[hook "elbowroom-${name}"]\n\tevent = ${name}\n\tcommand = ${configText(command)}\n`;
}

function throughConfig(repository: Repository): Edit[] {
  return [
    settings(repository, 'gitconfig', GATED_HOOKS.map(configHook).join('')),
    removal(dispatcherDir(repository), 'dispatchers, which this git does not need'),
    removal(join(repository.stateDir, HOOKS_PATH_FILE), 'the hooks path, which this git does not need'),
  ];
}

/** The path is absolute, so it holds only while the repository stays put. Once moved, it gets its own hooks back. */
async function throughDispatchers(repository: Repository): Promise<Edit[]> {
  const here = repository.commonDir.replace(/[*?[\\]/g, '\\$&').replaceAll('\n', '?');
  const include = (gitDir: string): string =>
    `[includeIf ${configText(`gitdir:${gitDir}`)}]\n\tpath = ${HOOKS_PATH_FILE}\n`;
  return [
    ...(await planDispatchers(repository)),
    settings(repository, HOOKS_PATH_FILE, `[core]\n\thooksPath = ${configText(dispatcherDir(repository))}\n`),
    settings(repository, 'gitconfig', include(here) + include(`${here}/worktrees/*`)),
  ];
}

export async function planGitHooks(repository: Repository): Promise<Edit[]> {
  const hooks = (await hasConfigHooks(repository.commonDir))
    ? throughConfig(repository)
    : await throughDispatchers(repository);
  return [...hooks, addInclude(repository)].filter(isNeeded);
}

/** Git dies on an include that it may not read, so other users must be able to reach these files, and no others. */
export function openToOtherUsers(repository: Repository): void {
  makeFolder(repository.stateDir);
  for (const folder of [repository.stateDir, dispatcherDir(repository)].filter(existsSync)) chmodSync(folder, 0o711);
}
