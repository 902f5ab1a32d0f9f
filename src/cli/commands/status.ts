import { Option } from 'commander';
import { repositoryOf } from '../../git/locate.ts';
import { guardedRepositories } from '../../install/registry.ts';
import { Failure } from '../../model/failure.ts';
import type { Repository } from '../../model/worktree.ts';
import { realPath } from '../../platform/paths.ts';
import { withCachedLookups } from '../../platform/scope.ts';
import type { Register } from '../command.ts';
import { currentContext } from '../context.ts';
import { watchStatus } from '../live-view.ts';
import { answer } from '../output.ts';
import { overviewOf, reportOn } from '../status/report.ts';
import { describeMachine, describeReport } from '../status/text.ts';

/** The live view leaves room for the notes below the changes. */
const LIVE_CHANGES = 8;

interface View {
  report: object;
  text(width: number, mostChanges?: number): string;
}

function repositoryView(repository: Repository): View {
  const context = currentContext('status');
  const report = reportOn(context, repository);
  return { report, text: (width, mostChanges) => describeReport(context.sessions, report, width, mostChanges) };
}

function machineView(): View {
  const { sessions, caller, config } = currentContext('status');
  if (caller.kind === 'agent' && config.scope !== 'machine') {
    throw new Failure('failed', 'the whole machine is shown only to a person.', [
      'Run `elbowroom status` in your repository.',
    ]);
  }
  const repositories = guardedRepositories().map((repository) => overviewOf(sessions, repository));
  repositories.sort((a, b) => a.root.localeCompare(b.root));
  return { report: { repositories }, text: (width) => describeMachine(sessions, repositories, width) };
}

async function run(options: { json?: boolean; watch?: boolean; all?: boolean }): Promise<void> {
  const repository = options.all ? undefined : repositoryOf(realPath('.'));
  const look = (): View => withCachedLookups(() => (repository ? repositoryView(repository) : machineView()));
  if (options.watch) return watchStatus((width) => look().text(width, LIVE_CHANGES));
  const { report, text } = look();
  answer(options, report, () => text(process.stdout.columns || 120));
}

export const status: Register = (program) => {
  program
    .command('status')
    .description('show the sessions, whose each change is, the blocks that wait and recent losses')
    .option('--all', 'show every guarded repository, as it does outside one')
    .addOption(new Option('--watch', 'keep the view up to date, until q').conflicts('json'))
    .option('--json', 'print JSON')
    .action(run);
};
