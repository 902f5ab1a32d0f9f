// Has git fire each hook, in a way that runs none of the user's own.
import { join } from 'node:path';
import { shellCommand } from '../../model/text.ts';
import type { Worktree } from '../../model/worktree.ts';
import { realPath } from '../../platform/paths.ts';
import { dispatcherDir, isDispatcher } from '../dispatcher.ts';
import { gitIn, hasConfigHooks } from '../git-client.ts';
import { GATED_HOOKS } from '../hook-names.ts';
import type { Finding } from './finding.ts';
import { reachesGate } from './probe.ts';

const fires = (name: string, { root }: Worktree, settings: string[] = []): boolean =>
  reachesGate('git', [...settings.flatMap((setting) => ['-c', setting]), 'hook', 'run', name], root);

async function silentConfigHooks(worktree: Worktree): Promise<string[]> {
  const keys = await gitIn(worktree.root).raw('config', '--name-only', '--get-regexp', '^hook\\..*\\.command$');
  const others = keys.split('\n').filter((key) => key && !key.startsWith('hook.elbowroom-'));
  const settings = ['core.hooksPath=/dev/null', ...others.map((key) => key.replace(/command$/, 'enabled=false'))];
  return GATED_HOOKS.filter((name) => !fires(name, worktree, settings));
}

const silentDispatchers = (worktree: Worktree): string[] =>
  GATED_HOOKS.filter((name) => !isDispatcher(join(dispatcherDir(worktree), name)) || !fires(name, worktree));

async function overridingPath(worktree: Worktree, init: string): Promise<Omit<Finding, 'ok' | 'part'> | undefined> {
  const git = gitIn(worktree.root);
  const folder = realPath(worktree.root, await git.revparse(['--git-path', 'hooks']));
  if (folder === dispatcherDir(worktree)) return undefined;
  const setting = await git.raw('config', '--show-scope', 'core.hooksPath');
  return {
    what: `git takes the hooks of ${worktree.root} from ${folder}, and not from elbowroom`,
    mend: setting.startsWith('worktree')
      ? shellCommand(['git', '-C', worktree.root, 'config', '--worktree', '--unset', 'core.hooksPath'])
      : init,
  };
}

/** @param init how to run `init` again */
export async function checkGitHooks(worktree: Worktree, init: string): Promise<Finding> {
  const part = 'git hooks';
  const inConfig = await hasConfigHooks(worktree.root);
  const overridden = inConfig ? undefined : await overridingPath(worktree, init);
  if (overridden) return { ok: false, part, ...overridden };
  const silent = inConfig ? await silentConfigHooks(worktree) : silentDispatchers(worktree);
  if (silent.length === 0) return { ok: true, part, what: `all ${GATED_HOOKS.length} fire in ${worktree.root}` };
  const names = silent.length === GATED_HOOKS.length ? 'any hook' : silent.join(', ');
  return { ok: false, part, what: `no gate fires for ${names} in ${worktree.root}`, mend: init };
}
