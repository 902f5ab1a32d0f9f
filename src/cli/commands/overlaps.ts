import { describeOverlaps, findOverlaps, OVERLAP_DEFAULTS } from '../../queries/overlaps.ts';
import type { Register } from '../command.ts';
import { positiveInteger, positiveNumber } from '../numbers.ts';
import { answer, colours } from '../output.ts';
import { currentViewer } from '../viewer.ts';

export const overlaps: Register = (program) =>
  program
    .command('overlaps')
    .description('list shared workspaces, git races, and files that several sessions wrote')
    .option('--minutes <minutes>', 'how far to look back', positiveNumber, OVERLAP_DEFAULTS.minutes)
    .option('--limit <count>', 'how many of each kind at most', positiveInteger, OVERLAP_DEFAULTS.limit)
    .option('--json', 'print JSON')
    .action((options: { minutes: number; limit: number; json?: boolean }) => {
      const viewer = currentViewer('overlaps', { ended: options.minutes > OVERLAP_DEFAULTS.minutes });
      answer(options, findOverlaps(viewer, options), (found) => describeOverlaps(viewer, found, colours));
    });
