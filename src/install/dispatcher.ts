// Git before 2.54 has one hooks folder. We point it at a folder of dispatchers, which run the previous hooks too.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { worktreesOf } from '../git/locate.ts';
import type { Repository } from '../model/worktree.ts';
import { listFolder, readText, statOf } from '../store/files.ts';
import { hooksDir } from '../store/places.ts';
import { type Edit, isNeeded, removal } from './edits.ts';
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
export function planHandBack(repository: Repository): Edit[] {
  const folder = dispatcherDir(repository);
  const what = 'hooks that another tool had put among ours';
  const foreign = listFolder(folder).filter(
    (name) => statOf(join(folder, name))?.isFile() && !isDispatcher(join(folder, name)),
  );
  return foreign.flatMap((name) => {
    const copy = (from: string, path: string): Edit => ({ path, content: readFileSync(from), mode: 0o755, what });
    const place = join(repository.commonDir, 'hooks', name);
    const moved = copy(join(folder, name), place);
    const displaces = existsSync(place) && isNeeded(moved) && !readText(place)?.includes('LEFTHOOK');
    return [...(displaces ? [copy(place, `${place}.old`), removal(place, what)] : []), moved];
  });
}

export async function planDispatchers(repository: Repository): Promise<Edit[]> {
  const folder = dispatcherDir(repository);
  const ownFolders = await ownHookFolders(repository);
  const inUse = ON_DEMAND_HOOKS.filter((name) => [folder, ...ownFolders].some((own) => existsSync(join(own, name))));
  const names = [...GATED_HOOKS, ...FORWARDED_HOOKS, ...inUse];
  const content = fillTemplate('dispatcher', {
    HOOKS: shWord(hooksDir()),
    GATED: GATED_HOOKS.join(' | '),
    ON_DEMAND: ON_DEMAND_HOOKS.join(' '),
  });
  const what = 'git hooks, which also run the ones you have';
  const leftOver = listFolder(folder).filter((name) => name.endsWith('.old'));
  return [
    ...names.map((name) => ({ path: join(folder, name), content, mode: 0o755, what })),
    ...leftOver.map((name) => removal(join(folder, name), what)),
  ];
}
