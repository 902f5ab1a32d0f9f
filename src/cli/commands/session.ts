import { describeSession } from '../../queries/peers.ts';
import { detailOf } from '../../queries/summary.ts';
import type { Register } from '../command.ts';
import { answer, colours } from '../output.ts';
import { currentViewer } from '../viewer.ts';

export const session: Register = (program) =>
  program
    .command('session')
    .description('show what one session has written, read and asked of git')
    .argument('<id>', 'a session id, or a unique prefix of one')
    .option('--json', 'print JSON')
    .action((id: string, options: { json?: boolean }) => {
      const viewer = currentViewer('session', { session: id });
      const found = viewer.resolve(id);
      answer(options, detailOf(viewer, found), () => describeSession(viewer, found, colours));
    });
