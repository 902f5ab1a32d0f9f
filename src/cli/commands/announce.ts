import { announce as postNote } from '../../queries/board.ts';
import type { Register } from '../command.ts';
import { print } from '../output.ts';
import { currentViewer } from '../viewer.ts';

export const announce: Register = (program) =>
  program
    .command('announce')
    .description('post a note to the board')
    .argument('<text...>', 'the note')
    .action((words: string[]) => print(postNote(currentViewer('announce'), words.join(' '))));
