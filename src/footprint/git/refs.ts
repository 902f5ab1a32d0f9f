import { join } from 'node:path';
import { isKnown } from '../../git/arguments.ts';
import { readText } from '../../platform/disk.ts';
import { UNKNOWN_TIP } from '../projection.ts';
import type { FootprintParts } from '../parts.ts';
import { moveBranch } from './branch.ts';
import type { Call, Subcommand } from './call.ts';
import { branchTip, switchTo, tipOf } from './revisions.ts';
import { clearStash } from './stash.ts';
import { existingDestination, goTo } from './switch.ts';

const branchOf = (ref = ''): string | undefined => (isKnown(ref) ? /^refs\/heads\/(.+)/.exec(ref)?.[1] : undefined);

function update(call: Call, ref?: string, value?: string): FootprintParts {
  const deletes = value === undefined || /^0{40,}$/.test(value);
  if (ref === 'refs/stash' && deletes) return clearStash(call);
  const name = ref === 'HEAD' && call.given.choice('deref') !== false ? call.projection.head.branch : branchOf(ref);
  const tip = deletes ? undefined : tipOf(call, value);
  return name && (tip || deletes) ? { drops: { how: 'branch', commits: moveBranch(call, name, tip) } } : {};
}

export const updateRef: Subcommand = {
  options: 'd stdin deref m=',
  footprint(call) {
    const { given, stdin = '' } = call;
    const [ref, value] = given.operands;
    if (given.has('d')) return update(call, ref);
    if (!given.has('stdin')) return value ? update(call, ref, value) : undefined;
    const rows = [...stdin.matchAll(/^(?:update (\S+) (\S+)|delete (\S+))/gm)];
    return rows.map(([, updated, to, deleted]) => update(call, updated ?? deleted, to));
  },
};

export const symbolicRef: Subcommand = {
  options: 'd|delete m=',
  footprint(call) {
    const [name, target] = call.given.operands;
    const to = name === 'HEAD' ? branchOf(target) : undefined;
    const from = to && call.projection.head.branch;
    if (!to || to === from) return undefined;
    const tip = branchTip(call, to);
    switchTo(call, to, tip ?? { fresh: 0 });
    return { moves: { from, to, how: tip ? 'existing' : 'orphan' } };
  },
};

export const bisect: Subcommand = {
  options: 'checkout term-old= term-new= term-good= term-bad=',
  footprint(call) {
    const { given, worktree, projection } = call;
    const [verb = '', ...revisions] = given.operands.slice(0, given.dashesAt);
    const start = readText(join(worktree.gitDir, 'BISECT_START'))?.trim();
    if (verb === 'reset') {
      const destination = start && existingDestination(call, revisions[0] ?? start);
      return destination ? goTo(call, destination) : undefined;
    }
    // Git checks out a commit once it knows a good one and a bad one.
    const isRunning = start !== undefined || call.simulation.lastGit?.subcommand === 'bisect';
    const steps = /^(good|old|skip|next|run)$/.test(verb) || (/^(bad|new)$/.test(verb) && !projection.head.branch);
    const checksOut =
      verb === 'start' ? revisions.length > 1 && given.choice('checkout') !== false : isRunning && steps;
    if (!checksOut || readText(join(worktree.gitDir, 'BISECT_HEAD'))) return undefined;
    return goTo(call, { to: 'HEAD', how: 'detach', tip: UNKNOWN_TIP });
  },
};
