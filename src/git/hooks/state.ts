// Whether git's hooks really reach the gates in a worktree. This reads settings and files, and fires nothing.
import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Repository, Worktree } from '../../model/worktree.ts';
import { readText } from '../../platform/disk.ts';
import { stubRunBy } from './folder.ts';
import { hooksPaths, readSettings, runsConfigHooks } from './git-config.ts';
import { LAST_WORD } from './names.ts';
import { ourConfigFile } from './our-config.ts';
import { scriptsNamedIn } from './stub.ts';

/** Why the hooks are off. `worktree-path` is a `core.hooksPath` that is set for one worktree. */
export type HookFault = 'not-installed' | 'other-path' | 'worktree-path' | 'older-git' | 'disabled' | 'no-scripts';

export interface HookState {
  root: string;
  /** Absent while they are on. */
  fault?: HookFault;
  /** Where git looks for hook files. Absent where the configuration names our hooks. */
  folder?: string;
}

const isExecutable = (path: string): boolean => (statSync(path).mode & 0o111) !== 0;

function checkScripts(text: string | undefined): HookFault | undefined {
  const scripts = scriptsNamedIn(text);
  return scripts && ['git-hook', '../launcher'].every((name) => existsSync(join(scripts, name)))
    ? undefined
    : 'no-scripts';
}

export function gitHooksIn({ root, gitDir, commonDir }: Worktree): HookState {
  const settings = readSettings(gitDir, `^hook\\.elbowroom-${LAST_WORD}\\.`);
  const valueOf = (name: string): string | undefined => settings.findLast(({ key }) => key.endsWith(name))?.value;
  const command = valueOf('.command');
  if (command && runsConfigHooks()) {
    return { root, fault: /^(false|no|off|0)$/i.test(valueOf('.enabled') ?? '') ? 'disabled' : checkScripts(command) };
  }
  const path = hooksPaths(gitDir).at(-1);
  const folder = path ? resolve(root, path.value) : join(commonDir, 'hooks');
  const stub = stubRunBy(folder, LAST_WORD);
  if (stub && [stub, join(folder, LAST_WORD)].every(isExecutable)) {
    return { root, folder, fault: checkScripts(readText(stub)) };
  }
  if (path?.scope === 'worktree') return { root, folder, fault: 'worktree-path' };
  return { root, folder, fault: command ? 'older-git' : path && !stub ? 'other-path' : 'not-installed' };
}

/** The first release's hooks still guard, but they get in the way of Git LFS and of Claude Code's worktrees. */
export const hasFirstReleaseHooks = (repository: Repository): boolean =>
  Boolean(readText(ourConfigFile(repository))?.startsWith('[includeIf '));
