import { join } from 'node:path';
import type { Worktree } from '../model/worktree.ts';
import { readText } from '../platform/disk.ts';
import { pathIn } from '../platform/paths.ts';
import { dataDir, homeDir, xdgDir } from '../platform/places.ts';
import { cached, environment } from '../platform/scope.ts';
import { hooksPathFile, hooksPathInclude, ourConfigFile } from './hooks/our-config.ts';

/** Set by git for its hooks. They would make git answer for the wrong worktree or index. */
const LOCATING = /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|CONFIG_PARAMETERS|\w+_PATHSPECS|EXTERNAL_DIFF)$/;

/** Settings through which a repository's configuration could name a program. hooks/early-status sets them too. */
const NEUTRAL: Record<string, string> = {
  'core.fsmonitor': 'false',
  'core.hooksPath': '/dev/null',
  'log.showSignature': 'false',
  'color.ui': 'false',
};

/** The folder of the `git` shim. */
export const shimDir = (): string => join(dataDir(), 'shim');

/** Our own environment, without the shim and without what ties git to one worktree. */
export function plainEnvironment(): NodeJS.ProcessEnv {
  const kept = Object.entries(environment()).filter(([name]) => !LOCATING.test(name));
  const path = environment()
    .PATH?.split(':')
    .filter((folder) => folder !== shimDir());
  return { ...Object.fromEntries(kept), PATH: path?.join(':') };
}

/** @param blanked configuration keys to set to nothing */
export function readOnlyEnvironment(worktree: Worktree, blanked: string[]): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = {
    ...cached('plain environment', plainEnvironment),
    GIT_DIR: worktree.gitDir,
    GIT_WORK_TREE: worktree.root,
    GIT_OPTIONAL_LOCKS: '0',
    // A partial clone fetches missing objects, through whatever transport it names.
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: '',
    LC_ALL: 'C',
  };
  let count = Number(env.GIT_CONFIG_COUNT) || 0;
  for (const [key, value] of [...Object.entries(NEUTRAL), ...blanked.map((key) => [key, ''])]) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  return { ...env, GIT_CONFIG_COUNT: String(count) };
}

/** False only where a look at the configuration files rules such a setting out, which saves starting git to ask. */
export function mayConfigure(worktree: Worktree, setting: RegExp): boolean {
  const { commonDir, gitDir } = worktree;
  const { GIT_CONFIG_NOSYSTEM = '', GIT_CONFIG_SYSTEM = '/etc/gitconfig' } = environment();
  const files = [
    pathIn(commonDir, 'config'),
    pathIn(gitDir, 'config.worktree'),
    ourConfigFile(worktree),
    hooksPathFile(worktree),
    environment().GIT_CONFIG_GLOBAL ?? join(homeDir(), '.gitconfig'),
    join(xdgDir('XDG_CONFIG_HOME', '.config'), 'git/config'),
    ...(/^(1|true|yes|on)$/i.test(GIT_CONFIG_NOSYSTEM) ? [] : [GIT_CONFIG_SYSTEM]),
  ];
  // Each of our includes counts as ours only in the file where it names one of those above.
  const ours = {
    [pathIn(commonDir, 'config')]: /^\[include\]\n\tpath = elbowroom\/gitconfig\n(?=\[|$(?!\n))/m,
  };
  const withoutOurInclude = (file: string): string => {
    const text = readText(file) ?? '';
    return text === hooksPathInclude(worktree) ? '' : text.replace(ours[file] ?? '', '');
  };
  return files.map(withoutOurInclude).some((text) => setting.test(text) || /\[\s*include/i.test(text));
}

export const mayDefineFilters = (worktree: Worktree): boolean => mayConfigure(worktree, /\[\s*filter/i);
