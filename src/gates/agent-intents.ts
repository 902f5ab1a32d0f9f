import { dirname } from 'node:path';
import type { Action } from '../agents/events.ts';
import { isGuarded, worktreeOf } from '../git/locate.ts';
import type { Intent } from '../model/intent.ts';
import { shellCommand } from '../model/text.ts';
import type { Worktree } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { realPath } from '../platform/paths.ts';
import { effectsOf } from '../shell/effects.ts';
import { intentsOf } from '../shell/intents.ts';

function intentsOfAction(action: Action, all: Action[], hasShim: boolean): Intent[] {
  if (action.kind === 'command') return action.isOpaque ? [] : intentsOf(action.text, action.cwd, { hasShim });
  if (action.kind === 'read') return [];
  const { path, change } = action;
  if (change.kind === 'move') return [{ kind: 'remove', path: change.from, recursive: false, to: path }];
  if (change.kind !== 'delete') {
    return [{ kind: 'write', path, how: change.kind === 'write' ? 'overwrite' : 'modify', change }];
  }
  const isMoved = all.some(
    (other) => other.kind === 'edit' && other.change.kind === 'move' && other.change.from === path,
  );
  return isMoved ? [] : [{ kind: 'remove', path, recursive: false }];
}

export const intentsOfCall = (actions: Action[], hasShim: boolean): Intent[] =>
  actions.flatMap((action) => intentsOfAction(action, actions, hasShim));

/** A recursive copy can name thousands of files, and the agent waits while they are saved. */
const MOST_WRITTEN = 200;

/** The files that a call names as something to write, and that are there now. */
export function filesWrittenBy(actions: Action[]): string[] {
  const paths = actions.flatMap((action) => {
    if (action.kind !== 'command') return action.kind === 'edit' ? action.path : [];
    const targets = action.isOpaque ? [] : effectsOf(action.text, action.cwd).targets;
    return targets.flatMap(({ path, glob, how }) => (glob || how === 'revert' ? [] : path));
  });
  return [...new Set(paths)].slice(0, MOST_WRITTEN).filter((path) => statOf(path)?.isFile());
}

/** The call as a verdict shows it, and as `allow` and a confirmation recognise it. */
export function describeCall(tool: string, actions: Action[]): string {
  const command = actions.find((action) => action.kind === 'command');
  return command?.text ?? shellCommand([tool, ...actions.flatMap((action) => ('path' in action ? action.path : []))]);
}

/** The nearest guarded worktree at or above a path: an unguarded clone may lie inside one. */
export function guardedWorktreeOf(path: string): Worktree | undefined {
  const worktree = worktreeOf(path);
  if (!worktree || isGuarded(worktree)) return worktree;
  return dirname(worktree.root) === worktree.root ? undefined : guardedWorktreeOf(realPath(worktree.root, '..'));
}

function pathsOf(intent: Intent): string[] {
  if (intent.kind === 'read') return [];
  if (intent.kind !== 'git') return [intent.path, ...(intent.kind === 'remove' && intent.to ? [intent.to] : [])];
  const { args, cwd, env } = intent;
  const named = args.flatMap((arg, index) =>
    /^(-C|--git-dir|--work-tree)$/.test(args[index - 1] ?? '')
      ? arg
      : (arg.match(/^--(?:git-dir|work-tree)=(.+)/)?.[1] ?? []),
  );
  return [env.GIT_DIR, env.GIT_WORK_TREE, ...named, '.'].flatMap((path) => (path ? realPath(cwd, path) : []));
}

/** The first guarded worktree that the intents reach into. */
export function reachedWorktree(intents: Intent[]): Worktree | undefined {
  for (const path of intents.flatMap(pathsOf)) {
    const worktree = guardedWorktreeOf(path);
    if (worktree) return worktree;
  }
  return undefined;
}
