import { isKnown } from '../../git/arguments.ts';
import { worktreesOf } from '../../git/locate.ts';
import type { Worktree } from '../../model/worktree.ts';
import { realPath } from '../../platform/paths.ts';
import { removeBelow } from '../remove.ts';
import type { Call, Subcommand } from './call.ts';

/** Git takes a unique end of a linked worktree's path, or else the path. */
function linkedWorktree({ worktree, cwd }: Call, name: string): Worktree | undefined {
  const linked = worktreesOf(worktree).filter(({ gitDir, commonDir }) => gitDir !== commonDir);
  const bySuffix = linked.filter(({ root }) => root.endsWith(`/${name}`));
  return bySuffix.length === 1 ? bySuffix[0] : linked.find(({ root }) => root === realPath(cwd, name));
}

export const worktree: Subcommand = {
  options: 'f|force b= B= reason= expire=',
  footprint(call) {
    const { given, simulation, cwd } = call;
    const [verb, name] = given.operands;
    if (!name || !isKnown(name)) return undefined;
    if (verb === 'add') simulation.expectRoot(realPath(cwd, name));
    const target = verb === 'remove' || verb === 'move' ? linkedWorktree(call, name) : undefined;
    if (!target) return undefined;
    simulation.removedRoots.add(target.root);
    const files = verb === 'remove' && given.has('force') ? removeBelow(simulation, target, target.root) : [];
    return { worktree: target, removesWorktrees: [target.root], discards: { how: 'remove', files } };
  },
};
