import { rmdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Wanted } from '../agents/hooks.ts';
import { AGENTS } from '../agents/index.ts';
import { applySteps, planRemoval, type Step, stepsFor } from '../files/edits.ts';
import { attempt } from '../files/write.ts';
import { installGitHooks, planGitHooks, planGitHooksRemoval } from '../git/hooks/plan.ts';
import { markHooksChecked } from '../git/hooks/repair.ts';
import { guardMarker } from '../git/locate.ts';
import { Failure } from '../model/failure.ts';
import type { Repository } from '../model/worktree.ts';
import { listFolder } from '../platform/disk.ts';
import { cacheDir, dataDir } from '../platform/places.ts';
import { storeOf } from '../snapshots/store.ts';
import { otherGuardedRepositories, planDeregistration, planRegistration } from './registry.ts';
import { planRuntime } from './runtime.ts';

export interface Plan {
  steps: Step[];
  /** What is wrong with each settings file of an agent that is left as it is. */
  skipped: string[];
  apply(): void;
}

export const presentAgents = (): typeof AGENTS => AGENTS.filter(({ hooks }) => hooks.isPresent());

/** One agent's settings in a form that we do not know are no reason to leave the others out. */
function planAgents(agents: typeof AGENTS, wanted: Wanted): Omit<Plan, 'apply'> {
  const skipped: string[] = [];
  const edits = agents.flatMap(({ hooks }) => {
    try {
      return hooks.plan(wanted);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      skipped.push(error.message);
      return [];
    }
  });
  return { steps: stepsFor(...edits), skipped };
}

export function planInit(repository: Repository, wanted: { agents: boolean; mcp?: boolean }): Plan {
  const agents = planAgents(wanted.agents ? presentAgents() : [], { hooks: true, mcp: wanted.mcp });
  const runtime = planRuntime();
  const rest = [...planRegistration(repository, wanted.agents), ...agents.steps];
  return {
    steps: [...runtime, ...planGitHooks(repository), ...rest],
    skipped: agents.skipped,
    // In an order in which nothing names a file that is not there yet.
    apply() {
      applySteps(runtime);
      installGitHooks(repository);
      applySteps(rest);
      markHooksChecked(repository);
    },
  };
}

/** What people and sessions wrote to each other. */
const CORRESPONDENCE = ['board.jsonl', 'channels', 'inbox'];

function planDataRemoval(purge: boolean): Step[] {
  const data = listFolder(dataDir()).filter((name) => purge || !CORRESPONDENCE.includes(name));
  return [
    ...planRemoval('the launcher, the shim and our records', ...data.map((name) => join(dataDir(), name))),
    ...planRemoval('the cache', cacheDir()),
  ];
}

export function planUninstall(repository: Repository, purge: boolean): Plan {
  const records = "this repository's records";
  const state = listFolder(repository.stateDir)
    .map((name) => join(repository.stateDir, name))
    .filter((path) => purge || path !== storeOf(repository));
  const isLast = otherGuardedRepositories(repository).length === 0;
  const agents = planAgents(isLast ? presentAgents() : [], { hooks: false, mcp: false });
  const steps = [
    // First, so that no agent's hook puts the git hooks back.
    ...planRemoval(records, guardMarker(repository)),
    ...planGitHooksRemoval(repository),
    ...planRemoval(records, ...state),
    ...planDeregistration(repository),
    ...agents.steps,
    ...(isLast ? planDataRemoval(purge) : []),
  ];
  return {
    steps,
    skipped: agents.skipped,
    apply() {
      applySteps(steps);
      // This fails for a folder that still holds something.
      for (const folder of [repository.stateDir, dataDir()]) attempt(() => rmdirSync(folder));
    },
  };
}
