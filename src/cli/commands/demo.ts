import { playDemo } from '../../install/demo/play.ts';
import type { Register } from '../command.ts';
import { colours, print } from '../output.ts';

const INTERRUPTED = 130;

function show(who: string, command: string, output: string): void {
  print(`\n  ${colours.cyan(`${who} >`)} ${colours.bold(command)}`);
  if (output.trim()) print(output.trimEnd().replace(/^(?=.)/gm, '  '));
}

async function run(): Promise<void> {
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, interrupt);
  // Exiting at once on a closed pipe, as other commands do, would skip the clean-up.
  process.stdout.removeAllListeners('error').on('error', interrupt);
  try {
    await playDemo({ narrate: (text) => print(`\n${colours.yellow(text)}`), show, signal: interruption.signal });
    print('\nThe scratch folder is gone. To guard a repository of your own, run `elbowroom init` in it.');
  } catch (error) {
    if (!interruption.signal.aborted) throw error;
    process.exitCode = INTERRUPTED;
  }
}

export const demo: Register = (program) => {
  program
    .command('demo')
    .description('stage a collision in a scratch repository: two sessions, one file, two clean commits')
    .action(run);
};
