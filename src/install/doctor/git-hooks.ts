// Has git fire each hook, in a way that runs none of the user's own.
import { join } from 'node:path';
import { stubRunBy } from '../../git/hooks/folder.ts';
import { CONFIG_HOOKS, FILE_HOOKS } from '../../git/hooks/names.ts';
import { planGitHooks } from '../../git/hooks/plan.ts';
import { gitHooksIn, hasFirstReleaseHooks } from '../../git/hooks/state.ts';
import { worktreesOf } from '../../git/locate.ts';
import type { Repository, Worktree } from '../../model/worktree.ts';
import { wordHooksOff } from '../../wording/git-hooks.ts';
import { gitIn } from '../git-client.ts';
import type { Finding } from './finding.ts';
import { reachesGate } from './probe.ts';

const part = 'git hooks';

/** What is different where another tool has the hook. */
const WITHOUT: Record<string, string> = {
  'pre-commit': 'a commit is judged after it has run',
  'pre-rebase': "a rebase is left to the shim and the agents' hooks",
  'post-rewrite': 'rebased commits lose their recorded authors',
  'post-index-change': 'only the watcher tells of a switch',
};

function fires(hook: string, { root }: Worktree, settings: string[] = []): boolean {
  return reachesGate('git', [...settings.flatMap((one) => ['-c', one]), 'hook', 'run', hook, '--', 'prepared'], root);
}

function summarise({ root }: Worktree, fired: string[], silent: string[], mend: string): Finding {
  if (silent.length === 0) return { ok: true, part, what: `all ${fired.length} fire in ${root}` };
  const names = silent.length === fired.length ? 'any hook' : silent.join(', ');
  return { ok: false, part, what: `no gate fires for ${names} in ${root}`, mend };
}

async function fireConfigHooks(worktree: Worktree, init: string): Promise<Finding> {
  const keys = await gitIn(worktree.root).raw('config', '--name-only', '--get-regexp', '^hook\\..*\\.command$');
  const others = keys.split('\n').filter((key) => key && !key.startsWith('hook.elbowroom-'));
  const settings = ['core.hooksPath=/dev/null', ...others.map((key) => key.replace(/command$/, 'enabled=false'))];
  const silent = CONFIG_HOOKS.filter((hook) => !fires(hook, worktree, settings));
  return summarise(worktree, CONFIG_HOOKS, silent, init);
}

function fireHookFiles(worktree: Worktree, folder: string, init: string): Finding {
  const ours = FILE_HOOKS.filter((hook) => stubRunBy(folder, hook) === join(folder, hook));
  const silent = ours.filter((hook) => !fires(hook, worktree));
  return summarise(worktree, ours, silent, init);
}

async function checkWorktree(worktree: Worktree, init: string): Promise<Finding> {
  const state = gitHooksIn(worktree);
  if (!state.fault) return state.folder ? fireHookFiles(worktree, state.folder, init) : fireConfigHooks(worktree, init);
  const { why, cure } = wordHooksOff(state, state.fault, init);
  return { ok: false, part, what: why, mend: cure };
}

/** What hook files leave to others. None of it is a fault. */
function describeLimits(folder: string): Finding[] {
  const shared = FILE_HOOKS.flatMap((hook) => {
    const stub = stubRunBy(folder, hook);
    if (stub === join(folder, hook)) return [];
    return stub ? `${hook} is another tool's, and calls ours` : `${hook} is another tool's, so ${WITHOUT[hook]}`;
  });
  const push = "pre-push is left to Git LFS, so a forced push is judged only by the shim and the agents' hooks";
  return [...shared, push].map((what) => ({ ok: true, part, what }));
}

/** @param init how to run `init` again */
export async function checkGitHooks(repository: Repository, init: string): Promise<Finding[]> {
  const worktrees = worktreesOf(repository);
  const findings = await Promise.all(worktrees.map((worktree) => checkWorktree(worktree, init)));
  const outdated = (what: string): Finding[] => [...findings, { ok: false, part, what, mend: init }];
  if (hasFirstReleaseHooks(repository)) {
    return outdated(
      "they are an earlier release's, which get in the way of Git LFS, pre-commit and `claude --worktree`",
    );
  }
  if (findings.some(({ ok }) => !ok)) return findings;
  if (planGitHooks(repository).length > 0) return outdated('some are missing or out of date');
  const folder = worktrees[0] && gitHooksIn(worktrees[0]).folder;
  return [...findings, ...(folder ? describeLimits(folder) : [])];
}
