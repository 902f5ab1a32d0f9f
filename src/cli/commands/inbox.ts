import { describeLetters, takeLetters } from '../../queries/inbox.ts';
import type { Register } from '../command.ts';
import { answer } from '../output.ts';
import { currentViewer } from '../viewer.ts';

export const inbox: Register = (program) =>
  program
    .command('inbox')
    .description('take the messages and warnings that wait for you')
    .option('--json', 'print JSON')
    .action((options: { json?: boolean }) => answer(options, takeLetters(currentViewer('inbox')), describeLetters));
