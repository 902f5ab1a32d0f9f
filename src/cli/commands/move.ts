import { OwnWorkJob } from '../../queries/own-work-job.ts';
import { jsonOf } from '../../queries/own-work-report.ts';
import { wordMoved } from '../../wording/work-reports.ts';
import { moveOwnWork } from '../../work/move.ts';
import type { Register } from '../command.ts';
import { type CommonOptions, printReport, requestOf, withCommonOptions } from '../own-work.ts';

async function run(branch: string, paths: string[], options: CommonOptions & { from?: string }): Promise<void> {
  const job = new OwnWorkJob('move', requestOf(paths, options));
  const moved = await job.run(() => moveOwnWork(job, { branch, from: options.from }));
  const json = { branch, worktree: moved.worktree, ...jsonOf(job.audience, moved) };
  printReport({ json, output: wordMoved(job.audience, moved), notes: [], failed: false }, options);
}

export const move: Register = (program) => {
  const command = program
    .command('move')
    .description('make a worktree on a branch, and carry your own lines there')
    .argument('<branch>', 'made if it does not exist')
    .option('--from <start>', 'where a new branch starts; HEAD by default');
  withCommonOptions(command).action(run);
};
