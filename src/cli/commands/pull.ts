import { OwnWorkJob } from '../../queries/own-work-job.ts';
import { wordPulled } from '../../wording/work-reports.ts';
import { type PullOptions, pullUnderWork } from '../../work/pull/pull.ts';
import type { Register } from '../command.ts';
import { type CommonOptions, printReport, requestOf, withReportOptions } from '../own-work.ts';

async function run(
  remote: string | undefined,
  branch: string | undefined,
  options: CommonOptions & PullOptions,
): Promise<void> {
  const job = new OwnWorkJob('pull', requestOf([], options));
  const pulled = await job.run(() => pullUnderWork(job, { ...options, remote, branch }));
  printReport({ json: pulled, output: wordPulled(job.audience, pulled), notes: [], failed: false }, options);
}

export const pull: Register = (program) => {
  const command = program
    .command('pull')
    .description("pull, and keep everybody's uncommitted lines on the disk")
    .argument('[remote]', "the branch's own by default; `.` is this repository")
    .argument('[branch]', 'the upstream by default; after `.`, any revision')
    .option('-r, --rebase', 'replay the local commits on top')
    .option('--no-rebase', "merge, whatever git's settings say")
    .option('--ff-only', 'refuse if the branches have diverged');
  withReportOptions(command).action(run);
};
