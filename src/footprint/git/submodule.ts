import { isKnown } from '../../git/arguments.ts';
import { submodulesOf } from '../../git/submodules.ts';
import { shellCommand } from '../../model/text.ts';
import type { Worktree } from '../../model/worktree.ts';
import { isWithin } from '../../platform/paths.ts';
import type { FootprintParts } from '../parts.ts';
import { removeBelow } from '../remove.ts';
import type { Call, Subcommand } from './call.ts';
import { resetFiles } from './hard-reset.ts';
import { pathspecsOf, plainPaths } from './pathspecs.ts';

function submodulesMatching(call: Call, pathspecs: string[] | undefined, recursive: boolean): Worktree[] {
  const paths = pathspecs?.length ? plainPaths(call, pathspecs) : undefined;
  return submodulesOf(call.worktree, recursive).filter(
    ({ root }) => paths?.some((path) => isWithin(path, root)) ?? true,
  );
}

const resetSubmodule = ({ simulation }: Call, worktree: Worktree): FootprintParts => ({
  worktree,
  discards: { how: 'reset', files: resetFiles(simulation.projectionOf(worktree)) },
});

/** What a forced reset or checkout does inside submodules, where it is told to enter them. */
export function recurseIntoSubmodules(call: Call, pathspecs?: string[]): FootprintParts[] {
  const choice = call.given.choice('recurse-submodules');
  const submodules = choice === false ? [] : submodulesMatching(call, pathspecs, true);
  if (submodules.length === 0 || !(choice ?? call.settings.isOn('submodule.recurse'))) return [];
  return submodules.map((each) => resetSubmodule(call, each));
}

function forEach(call: Call): void {
  const rest = call.args.slice(call.args.indexOf('foreach') + 1);
  const start = rest.findIndex((word) => !word.startsWith('-'));
  const words = rest.slice(start);
  if (start < 0 || !words.every(isKnown)) return;
  const text = words.length === 1 ? words.join('') : shellCommand(words);
  const recursive = rest.slice(0, start).includes('--recursive');
  for (const { root } of submodulesOf(call.worktree, recursive)) call.runShell(text, root);
}

export const submodule: Subcommand = {
  options: 'f|force recursive reference= depth= j|jobs= filter=',
  footprint(call) {
    const { given, simulation } = call;
    const [verb, ...operands] = given.operands;
    if (verb === 'foreach') forEach(call);
    if (!given.has('force') || (verb !== 'update' && verb !== 'deinit')) return undefined;
    const recursive = verb === 'deinit' || given.has('recursive');
    return submodulesMatching(call, pathspecsOf(call, operands), recursive).map((worktree) =>
      verb === 'update'
        ? resetSubmodule(call, worktree)
        : { worktree, discards: { how: 'remove', files: removeBelow(simulation, worktree, worktree.root) } },
    );
  },
};
