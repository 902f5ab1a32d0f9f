import { OwnWorkJob } from '../../queries/own-work-job.ts';
import { reportOf } from '../../queries/own-work-report.ts';
import { wordStaged } from '../../wording/work-reports.ts';
import { addOwnWork } from '../../work/add.ts';
import type { Register } from '../command.ts';
import { type CommonOptions, printReport, requestOf, withCommonOptions } from '../own-work.ts';

async function run(paths: string[], options: CommonOptions): Promise<void> {
  const job = new OwnWorkJob('add', requestOf(paths, options));
  const outcome = await job.run(addOwnWork);
  printReport(reportOf(job.audience, outcome, 'stage', wordStaged(job.audience, outcome)), options);
}

export const add: Register = (program) => {
  const command = program
    .command('add')
    .description("stage every change except peers' lines")
    .option('-A, --all', 'taken for the sake of habit; it changes nothing');
  withCommonOptions(command).action(run);
};
