import { dirname } from 'node:path';
import { isKnown, parseArguments } from '../../git/arguments.ts';
import { commandLineOf } from '../../git/global-options.ts';
import { type Invocation, resolveInvocation } from '../../git/invocation.ts';
import { isGuarded, worktreeOf } from '../../git/locate.ts';
import type { GitIntent } from '../../model/intent.ts';
import { shellWord } from '../../model/text.ts';
import type { Worktree } from '../../model/worktree.ts';
import { isWithin } from '../../platform/paths.ts';
import type { FootprintParts } from '../parts.ts';
import type { Simulation } from '../simulation.ts';
import { add, updateIndex } from './add.ts';
import { apply } from './apply.ts';
import { branch } from './branch.ts';
import type { Call, Subcommand } from './call.ts';
import { checkout } from './checkout.ts';
import { clean } from './clean.ts';
import { commit } from './commit.ts';
import { history } from './history.ts';
import { am, merge, pick, pull } from './merge.ts';
import { newRepositoryRoot } from './new-repository.ts';
import { checkoutIndex, readTree } from './plumbing.ts';
import { push } from './push.ts';
import { rebase } from './rebase.ts';
import { bisect, symbolicRef, updateRef } from './refs.ts';
import { reset } from './reset.ts';
import { restore } from './restore.ts';
import { mv, rm } from './rm.ts';
import { reflog, stash } from './stash.ts';
import { submodule } from './submodule.ts';
import { switchBranch } from './switch.ts';
import { worktree } from './worktree.ts';

/** Every subcommand that can take, move or destroy something. */
const SUBCOMMANDS = new Map<string, Subcommand>(
  Object.entries({
    add,
    am,
    apply,
    bisect,
    branch,
    checkout,
    'checkout-index': checkoutIndex,
    'cherry-pick': pick,
    clean,
    commit,
    history,
    merge,
    mv,
    pull,
    push,
    'read-tree': readTree,
    rebase,
    reflog,
    reset,
    restore,
    revert: pick,
    rm,
    stage: add,
    stash,
    submodule,
    switch: switchBranch,
    'symbolic-ref': symbolicRef,
    'update-index': updateIndex,
    'update-ref': updateRef,
    worktree,
  }),
);

/** A submodule, whose git folder lies in its parent's, is guarded along with it. */
function isCovered(inner: Worktree): boolean {
  if (isGuarded(inner)) return true;
  const outer = inner.root === '/' ? undefined : worktreeOf(dirname(inner.root));
  return outer !== undefined && isWithin(outer.commonDir, inner.commonDir) && isCovered(outer);
}

function footprintsOfCall(
  simulation: Simulation,
  invocation: Invocation,
  stdin: string | undefined,
  runShell: Call['runShell'],
): FootprintParts[] {
  const { worktree, subcommand, args, env, shell } = invocation;
  if (shell !== undefined) {
    runShell([shell, ...args.map((word) => (isKnown(word) ? shellWord(word) : '$(:)'))].join(' '), worktree.root);
    return [];
  }
  const known = SUBCOMMANDS.get(subcommand);
  const given = known && parseArguments(args, known.options);
  if (!given) return [];
  const projection = simulation.projectionOf(worktree, env.GIT_INDEX_FILE);
  const call = { ...invocation, given, stdin, simulation, projection, refs: simulation.refsOf(worktree), runShell };
  return [known.footprint(call) ?? []].flat().map((parts) => ({ worktree, subcommand, ...parts }));
}

export function gitFootprints(simulation: Simulation, intent: GitIntent, runShell: Call['runShell']): FootprintParts[] {
  const line = commandLineOf(intent);
  if (!line || simulation.isInNewRoot(line.cwd)) return [];
  const newRoot = newRepositoryRoot(line);
  if (newRoot) simulation.expectRoot(newRoot);
  const invocation = resolveInvocation(intent);
  if (!invocation || !isCovered(invocation.worktree)) return [];
  const found = footprintsOfCall(simulation, invocation, intent.stdin, runShell);
  simulation.lastGit = invocation;
  return found;
}
