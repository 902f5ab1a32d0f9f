import { reportDiff } from '../../queries/own-work-diff.ts';
import type { Register } from '../command.ts';
import { type CommonOptions, printReport, requestOf, withCommonOptions } from '../own-work.ts';

async function run(paths: string[], options: CommonOptions & { stat?: boolean }): Promise<void> {
  const colour = process.stdout.isTTY && process.stdout.hasColors() && !options.json;
  printReport(await reportDiff(requestOf(paths, options), { stat: options.stat, colour }), options);
}

export const diff: Register = (program) => {
  const command = program
    .command('diff')
    .description('show your own uncommitted lines, as a patch that `git apply` takes')
    .option('--stat', 'show only how many lines changed in each file');
  withCommonOptions(command).action(run);
};
