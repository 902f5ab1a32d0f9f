import { writeSync } from 'node:fs';
import { type Answer } from '../engine/request.ts';
import { attempt } from '../files/write.ts';

/** The scripts in `hooks` refuse on this status alone, so that a crash never does. */
export const REFUSED = 3;

/** Prints a answer for whoever ran git, and gives the gate's exit status. */
export function conclude({ refused, message }: Answer): number {
  // Setting up process.stderr would cost milliseconds.
  if (message) attempt(() => writeSync(2, `${message}\n`));
  return refused ? REFUSED : 0;
}
