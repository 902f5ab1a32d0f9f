import { rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { AGENTS } from '../agents/index.ts';
import { applySteps, planRemoval, type Step, stepsFor } from '../files/edits.ts';
import { attempt } from '../files/write.ts';
import { installGitHooks, planGitHooks, planGitHooksRemoval } from '../git/hooks/plan.ts';
import { markHooksChecked } from '../git/hooks/repair.ts';
import { guardMarker } from '../git/locate.ts';
import type { Repository } from '../model/worktree.ts';
import { listFolder } from '../platform/disk.ts';
import { cacheDir, dataDir } from '../platform/places.ts';
import { storeOf } from '../snapshots/store.ts';
import { otherGuardedRepositories, planDeregistration, planRegistration } from './registry.ts';
import { planRuntime } from './runtime.ts';

export interface Plan {
  steps: Step[];
  apply(): void;
}

export const presentAgents = (): typeof AGENTS => AGENTS.filter(({ hooks }) => hooks.isPresent());

export function planInit(repository: Repository, wanted: { agents: boolean; mcp?: boolean }): Plan {
  const agents = wanted.agents ? presentAgents() : [];
  const runtime = planRuntime();
  const rest = [
    ...planRegistration(repository, wanted.agents),
    ...stepsFor(...agents.flatMap(({ hooks }) => hooks.plan({ hooks: true, mcp: wanted.mcp }))),
  ];
  return {
    steps: [...runtime, ...planGitHooks(repository), ...rest],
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

function planUserRemoval(purge: boolean): Step[] {
  const data = listFolder(dataDir()).filter((name) => purge || !CORRESPONDENCE.includes(name));
  return [
    ...stepsFor(...presentAgents().flatMap(({ hooks }) => hooks.plan({ hooks: false, mcp: false }))),
    ...planRemoval('the launcher, the shim and our records', ...data.map((name) => join(dataDir(), name))),
    ...planRemoval('the cache', cacheDir()),
  ];
}

export function planUninstall(repository: Repository, purge: boolean): Plan {
  const records = "this repository's records";
  const state = listFolder(repository.stateDir)
    .map((name) => join(repository.stateDir, name))
    .filter((path) => purge || path !== storeOf(repository));
  const steps = [
    // First, so that no agent's hook puts the git hooks back.
    ...planRemoval(records, guardMarker(repository)),
    ...planGitHooksRemoval(repository),
    ...planRemoval(records, ...state),
    ...planDeregistration(repository),
    ...(otherGuardedRepositories(repository).length === 0 ? planUserRemoval(purge) : []),
  ];
  return {
    steps,
    apply() {
      applySteps(steps);
      // This fails for a folder that still holds something.
      for (const folder of [repository.stateDir, dataDir()]) attempt(() => rmdirSync(folder));
    },
  };
}
