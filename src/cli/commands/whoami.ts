import { describeCaller } from '../../queries/peers.ts';
import { identityOf } from '../../queries/summary.ts';
import type { Register } from '../command.ts';
import { answer, colours } from '../output.ts';
import { currentViewer } from '../viewer.ts';

export const whoami: Register = (program) =>
  program
    .command('whoami')
    .description('say which session is running this command')
    .option('--json', 'print JSON')
    .action((options: { json?: boolean }) => {
      const viewer = currentViewer('whoami');
      answer(options, identityOf(viewer), () => describeCaller(viewer, colours));
    });
