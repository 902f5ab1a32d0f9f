// Git before 2.54 has one hooks folder. We point it at a folder of dispatchers, which run the previous hooks too.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { worktreesOf } from '../git/locate.ts';
import type { Repository } from '../model/worktree.ts';
import { readText } from '../platform/disk.ts';
import { hooksDir, packageDir } from '../platform/places.ts';
import type { Edit } from './edits.ts';
import { gitIn } from './git-client.ts';
import { FORWARDED_HOOKS, GATED_HOOKS, ON_DEMAND_HOOKS } from './hook-names.ts';
import { fillTemplate, shWord } from './template.ts';

export const dispatcherDir = ({ stateDir }: Repository): string => join(stateDir, 'hooks');

export const isDispatcher = (path: string): boolean => Boolean(readText(path)?.includes('# elbowroom dispatcher'));

/** Where git would look for hooks without us, in each worktree. */
async function ownHookFolders(repository: Repository): Promise<string[]> {
  const { commonDir } = repository;
  const settings = await gitIn(commonDir).raw('config', '--type=path', '--get-all', 'core.hooksPath');
  const own = settings.split('\n').findLast((path) => path && !path.endsWith('/elbowroom/hooks'));
  const starts = [commonDir, ...worktreesOf(repository).map(({ root }) => root)];
  return own ? starts.map((start) => resolve(start, own)) : [join(commonDir, 'hooks')];
}

/** Hooks that another tool installed in our folder go where they would have gone without us. */
export function handBackHooks({ commonDir }: Repository): void {
  execFileSync('sh', [join(packageDir(), 'hooks/hand-back'), commonDir], { stdio: ['ignore', 'ignore', 'pipe'] });
}

export async function planDispatchers(repository: Repository): Promise<Edit[]> {
  const folder = dispatcherDir(repository);
  const ownFolders = await ownHookFolders(repository);
  const inUse = ON_DEMAND_HOOKS.filter((name) => [folder, ...ownFolders].some((own) => existsSync(join(own, name))));
  // reference-transaction comes last, so that it does not take the others for newer than itself.
  const names = [...inUse, ...FORWARDED_HOOKS, ...GATED_HOOKS];
  const content = fillTemplate('dispatcher', {
    HOOKS: shWord(hooksDir()),
    GATED_NAMES: GATED_HOOKS.join(' '),
    GATED_PATTERN: GATED_HOOKS.join(' | '),
    ON_DEMAND_NAMES: ON_DEMAND_HOOKS.join(' '),
  });
  const what = 'git hooks, which also run the ones you have';
  return names.map((name) => ({ path: join(folder, name), content, mode: 0o755, what }));
}
