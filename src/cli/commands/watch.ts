import { Argument } from 'commander';
import { isGuarded } from '../../git/locate.ts';
import { watcherState, type WatcherState } from '../../journal/watcher-state.ts';
import { Failure } from '../../model/failure.ts';
import type { Repository } from '../../model/worktree.ts';
import { startWatcher, stopWatcher } from '../../watcher/control.ts';
import { logFile } from '../../watcher/log.ts';
import { currentRepository, type Register } from '../command.ts';
import { answer, print } from '../output.ts';

function describe({ state, pid }: WatcherState): string {
  if (state === 'running') return `The watcher is running (pid ${pid}).`;
  if (state === 'dead') return 'The watcher is dead. The next gate, or `elbowroom watch start`, starts it again.';
  return `The watcher ${state === 'stopped' ? 'is stopped' : 'has never been started'}.`;
}

async function runInForeground(repository: Repository): Promise<void> {
  const { runWatcher } = await import('../../watcher/run.ts');
  if (runWatcher(repository, print)) return;
  throw new Failure('failed', 'this repository has a watcher already.', ['`elbowroom watch stop` ends it.']);
}

async function act(action: 'start' | 'stop' | 'status' | undefined, options: { json?: boolean }): Promise<void> {
  const repository = currentRepository();
  if ((action ?? 'start') === 'start' && !isGuarded(repository))
    throw new Failure('failed', 'this repository is not guarded.', ['Run `elbowroom init` first.']);
  if (action === undefined) return runInForeground(repository);
  if (action === 'start') await startWatcher(repository);
  if (action === 'stop') await stopWatcher(repository);
  answer(options, { ...watcherState(repository), log: logFile(repository) }, describe);
}

export const watch: Register = (program) => {
  program
    .command('watch')
    .description("run the repository's watcher, which saves snapshots and posts notes; in the foreground by default")
    .addArgument(new Argument('[action]').choices(['start', 'stop', 'status']))
    .option('--json', 'print JSON')
    .action(act);
};
