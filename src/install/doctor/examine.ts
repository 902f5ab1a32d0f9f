import { spawnSync } from 'node:child_process';
import { AGENT_NAMES } from '../../agents/index.ts';
import { loadConfigOrDefaults } from '../../config/load.ts';
import { isGuarded, worktreesOf } from '../../git/locate.ts';
import { watcherState } from '../../journal/watcher-state.ts';
import type { Repository, Worktree } from '../../model/worktree.ts';
import { launcherPath } from '../../platform/places.ts';
import { presentAgents } from '../plan.ts';
import { initAgain, registrationOf } from '../registry.ts';
import { planScripts } from '../runtime.ts';
import type { Finding } from './finding.ts';
import { checkGitHooks } from './git-hooks.ts';
import { checkShim } from './shim.ts';
import { checkBulk, checkFailures, checkLogs } from './surroundings.ts';

function checkPlace(repository: Repository, mend: string): Finding {
  const part = 'repository';
  const before = registrationOf(repository)?.commonDir;
  if (before === repository.commonDir) return { ok: true, part, what: `${before} is guarded` };
  return { ok: false, part, what: before ? `it was moved or copied from ${before}` : 'its mark is damaged', mend };
}

function checkLauncher(mend: string): Finding {
  const part = 'launcher';
  const { stdout } = spawnSync(launcherPath(), ['--version'], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  if (!stdout) return { ok: false, part, what: `${launcherPath()} is missing, or finds no program to start`, mend };
  if (planScripts().length > 0) return { ok: false, part, what: 'the hook scripts are missing or out of date', mend };
  return { ok: true, part, what: `it starts elbowroom ${stdout.trim()}` };
}

function checkConfiguration(worktrees: Worktree[]): Finding[] {
  const problems = new Set(worktrees.flatMap((worktree) => loadConfigOrDefaults(AGENT_NAMES, worktree).problem ?? []));
  const mend = 'correct the setting; until then, the gates use the defaults';
  return [...problems].map((what) => ({ ok: false, part: 'configuration', what, mend }));
}

function checkAgents(worktree: Worktree): Finding[] {
  if (!registrationOf(worktree)?.agents) return [{ ok: true, part: 'agents', what: 'left out by `init --no-agents`' }];
  return presentAgents().flatMap(({ name, hooks }) =>
    hooks.diagnose(worktree).map((found) => ({ part: name, ...found })),
  );
}

function checkWatcher(repository: Repository): Finding {
  const part = 'watcher';
  const { state, pid } = watcherState(repository);
  if (state === 'dead') return { ok: false, part, what: 'it has died', mend: 'elbowroom watch start' };
  const what = { running: `running as process ${pid}`, stopped: 'stopped on purpose', never: 'never started' }[state];
  return { ok: true, part, what };
}

/** Fires every gate, and changes nothing. */
export async function examine(repository: Repository): Promise<Finding[]> {
  if (!isGuarded(repository))
    return [{ ok: false, part: 'repository', what: 'it is not guarded', mend: 'elbowroom init' }];
  const init = initAgain(repository);
  // First, because a gate that fires may restart a dead watcher.
  const watcher = checkWatcher(repository);
  const worktrees = worktreesOf(repository);
  const findings = [checkPlace(repository, init), checkLauncher(init), ...checkConfiguration(worktrees)];
  findings.push(...(await checkGitHooks(repository, init)));
  if (worktrees[0]) findings.push(...checkShim(worktrees[0], init), ...checkAgents(worktrees[0]));
  return [
    ...findings,
    ...checkLogs(worktrees[0]),
    watcher,
    ...checkFailures(repository),
    ...worktrees.flatMap(checkBulk),
  ];
}
