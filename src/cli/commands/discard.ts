import { OwnWorkJob } from '../../queries/own-work-job.ts';
import { reportOf } from '../../queries/own-work-report.ts';
import { wordDiscarded } from '../../wording/work-reports.ts';
import { discardOwnWork } from '../../work/discard.ts';
import type { Register } from '../command.ts';
import { type CommonOptions, printReport, requestOf, withCommonOptions } from '../own-work.ts';

async function run(paths: string[], options: CommonOptions): Promise<void> {
  const job = new OwnWorkJob('discard', requestOf(paths, options));
  const outcome = await job.run(discardOwnWork);
  printReport(reportOf(job.audience, outcome, 'discard', wordDiscarded(job.audience, outcome)), options);
}

export const discard: Register = (program) => {
  withCommonOptions(
    program.command('discard').description('take your own lines off the disk, after a snapshot'),
  ).action(run);
};
