import { BOARD_LIMIT, describeNotes, listNotes } from '../../queries/board.ts';
import type { Register } from '../command.ts';
import { positiveInteger, positiveNumber } from '../numbers.ts';
import { answer, colours } from '../output.ts';
import { currentViewer } from '../viewer.ts';

export const board: Register = (program) =>
  program
    .command('board')
    .description('read the board, newest first')
    .option('--limit <count>', 'how many notes at most', positiveInteger, BOARD_LIMIT)
    .option('--minutes <minutes>', 'how far to look back', positiveNumber)
    .option('--json', 'print JSON')
    .action((options: { limit: number; minutes?: number; json?: boolean }) => {
      const viewer = currentViewer('board');
      answer(options, listNotes(viewer, options), (notes) => describeNotes(viewer, notes, colours));
    });
