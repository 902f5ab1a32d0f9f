import { Option } from 'commander';
import { currentRepository, type Register } from '../command.ts';
import { currentContext } from '../context.ts';
import { watchStatus } from '../live-view.ts';
import { answer } from '../output.ts';
import { reportOn } from '../status/report.ts';
import { describeReport } from '../status/text.ts';

/** The live view leaves room for the notes below the changes. */
const LIVE_CHANGES = 8;

async function run(options: { json?: boolean; watch?: boolean }): Promise<void> {
  const repository = currentRepository();
  if (options.watch) {
    return watchStatus((width) => {
      const context = currentContext('status');
      return describeReport(context.sessions, reportOn(context, repository), width, LIVE_CHANGES);
    });
  }
  const context = currentContext('status');
  answer(options, reportOn(context, repository), (report) =>
    describeReport(context.sessions, report, process.stdout.columns || 120),
  );
}

export const status: Register = (program) => {
  program
    .command('status')
    .description('show the sessions and their gates, whose each change is, and open collisions')
    .addOption(new Option('--watch', 'keep the view up to date, until q').conflicts('json'))
    .option('--json', 'print JSON')
    .action(run);
};
