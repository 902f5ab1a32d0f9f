import { describePeers, listPeers } from '../../queries/peers.ts';
import { summaryOf } from '../../queries/summary.ts';
import type { Register } from '../command.ts';
import { answer, colours } from '../output.ts';
import { currentViewer } from '../viewer.ts';

export const peers: Register = (program) =>
  program
    .command('peers')
    .description('list the sessions, and what each is doing')
    .option('--all', 'add the sessions that have ended')
    .option('--json', 'print JSON')
    .action(async (options: { all?: boolean; json?: boolean }) => {
      const viewer = currentViewer('peers', { ended: options.all });
      const found = await listPeers(viewer, { ended: options.all ?? false });
      const rows = found.map(({ session, listings }) => ({ ...summaryOf(session), ...listings }));
      answer(options, rows, () => describePeers(viewer, found, colours));
    });
