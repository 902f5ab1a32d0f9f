import { mayRunOwnCommitHooks } from '../git/own-hooks.ts';
import { shellCommand } from '../model/text.ts';
import { currentScope } from '../platform/scope.ts';
import { wordCommitted } from '../wording/work-reports.ts';
import { commitOwnWork, type Safeguards } from '../work/commit/commit.ts';
import type { CommitOptions } from '../work/commit/options.ts';
import { OwnWorkJob, type OwnWorkRequest } from './own-work-job.ts';
import { jsonOf, type Report, reportOf } from './own-work-report.ts';

class Blocked extends Error {}

/** The git command that drops the same commit and takes no file, so that only the `rewrite` rule can object. */
function amendCommand(branch: string | undefined, { message }: CommitOptions): string {
  if (branch !== undefined) return shellCommand(['git', 'branch', '--force', branch, `${branch}^`]);
  return shellCommand(['git', 'commit', '--amend', '--only', ...(message ? [`--message=${message}`] : [])]);
}

/** Most commits need neither, so the engine is loaded only when one does. */
function safeguardsOf(job: OwnWorkJob, options: CommitOptions): Safeguards {
  return {
    async checkAmend(branch) {
      const { check } = await import('../engine/check.ts');
      const { cwd, dryRun, context } = job;
      const command = amendCommand(branch, options);
      const { refused, message } = check({
        ...currentScope(),
        gate: 'commit',
        cwd,
        command,
        caller: context.caller,
        dryRun,
      });
      if (refused) throw new Blocked(message);
      if (message) context.notes.push(message);
    },
    async beforeHooks() {
      if (options.verify === false || !mayRunOwnCommitHooks(job.worktree)) return;
      const { observeNews } = await import('../engine/observe.ts');
      observeNews(job.context, job.worktree);
    },
  };
}

export async function reportCommit(request: OwnWorkRequest, options: CommitOptions): Promise<Report> {
  const job = new OwnWorkJob('commit', request);
  try {
    const outcome = await job.run(() => commitOwnWork(job, options, safeguardsOf(job, options)));
    const { audience, context } = job;
    const json = { commit: outcome.commit ?? null, branch: outcome.branch ?? null, ...jsonOf(audience, outcome) };
    const output = wordCommitted(audience, outcome);
    if (outcome.isDue) return { json, output, notes: context.notes, failed: false };
    return { ...reportOf(audience, outcome, 'commit', output), json, failed: true };
  } catch (error) {
    if (!(error instanceof Blocked)) throw error;
    const json = { commit: null, branch: null, files: [], leftOut: [], waiting: [] };
    return { json, output: [], notes: [error.message], failed: true };
  }
}
