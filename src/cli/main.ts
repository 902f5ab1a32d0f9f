import { CommanderError } from 'commander';
import { codeOf, Failure, messageOf } from '../model/failure.ts';
import { printable } from '../model/text.ts';
import { createProgram } from './program.ts';

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const hints = error instanceof Failure ? error.hints : [];
  process.stderr.write(`${[`elbowroom: error: ${messageOf(error)}`, ...hints].map(printable).join('\n')}\n`);
  return error instanceof Failure && error.kind === 'usage' ? 2 : 1;
}

// A reader such as `head` may stop early.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? 0 : 1));

createProgram()
  .then((program) => program.parseAsync())
  .catch((error: unknown) => (process.exitCode = report(error)));
