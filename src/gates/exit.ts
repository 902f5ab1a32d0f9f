import { writeSync } from 'node:fs';
import { attempt } from '../store/files.ts';
import type { Judgement } from './judge.ts';

/** The scripts in `hooks` refuse on this status alone, so that a crash never does. */
export const REFUSED = 3;

/** Prints a judgement for whoever ran git, and gives the gate's exit status. */
export function conclude({ refused, message }: Judgement): number {
  // Setting up process.stderr would cost milliseconds.
  if (message) attempt(() => writeSync(2, `${message}\n`));
  return refused ? REFUSED : 0;
}
