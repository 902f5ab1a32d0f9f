import { rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { AGENTS } from '../agents/index.ts';
import { attempt } from '../files/write.ts';
import { guardMarker } from '../git/locate.ts';
import type { Repository } from '../model/worktree.ts';
import { listFolder } from '../platform/disk.ts';
import { cacheDir, dataDir } from '../platform/places.ts';
import { storeOf } from '../snapshots/store.ts';
import { handBackHooks } from './dispatcher.ts';
import { applyEdit, type Edit, isNeeded, removal } from './edits.ts';
import { openToOtherUsers, planGitHooks } from './git-hooks.ts';
import { removeInclude } from './include.ts';
import { otherGuardedRepositories, planDeregistration, planRegistration } from './registry.ts';
import { planRuntime } from './runtime.ts';

export const presentAgents = (): typeof AGENTS => AGENTS.filter(({ hooks }) => hooks.isPresent());

/** In an order in which nothing names a file that is not there yet. */
export async function planInit(repository: Repository, wanted: { agents: boolean; mcp?: boolean }): Promise<Edit[]> {
  const agents = wanted.agents ? presentAgents() : [];
  return [
    ...planRuntime(),
    ...(await planGitHooks(repository)),
    ...planRegistration(repository, wanted.agents),
    ...agents.flatMap(({ hooks }) => hooks.plan({ hooks: true, mcp: wanted.mcp })),
  ];
}

export function applyInit(repository: Repository, edits: Edit[]): void {
  handBackHooks(repository);
  openToOtherUsers(repository);
  edits.forEach(applyEdit);
  openToOtherUsers(repository);
}

/** What people and sessions wrote to each other. */
const CORRESPONDENCE = ['board.jsonl', 'channels', 'inbox'];

function planUserRemoval(purge: boolean): Edit[] {
  const data = listFolder(dataDir()).filter((name) => purge || !CORRESPONDENCE.includes(name));
  return [
    ...presentAgents().flatMap(({ hooks }) => hooks.plan({ hooks: false, mcp: false })),
    ...data.map((name) => removal(join(dataDir(), name), 'the launcher, the shim and our records')),
    removal(cacheDir(), 'the cache'),
  ];
}

export function planUninstall(repository: Repository, purge: boolean): Edit[] {
  const state = listFolder(repository.stateDir)
    .map((name) => join(repository.stateDir, name))
    .filter((path) => path !== guardMarker(repository) && (purge || path !== storeOf(repository)));
  return [
    removeInclude(repository),
    ...[guardMarker(repository), ...state].map((path) => removal(path, "this repository's hooks and records")),
    planDeregistration(repository),
    ...(otherGuardedRepositories(repository).length === 0 ? planUserRemoval(purge) : []),
  ].filter(isNeeded);
}

export function applyUninstall(repository: Repository, edits: Edit[]): void {
  handBackHooks(repository);
  edits.forEach(applyEdit);
  // This fails for a folder that still holds something.
  for (const folder of [repository.stateDir, dataDir()]) attempt(() => rmdirSync(folder));
}
