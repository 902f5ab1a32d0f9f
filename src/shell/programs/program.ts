import { filtered } from '../excerpt.ts';
import type { Field } from '../field.ts';
import { OPAQUE, type Outcome, type Scope } from '../scope.ts';

export interface Call {
  name: string;
  args: Field[];
  scope: Scope;
  /** Follows another program that this one starts. */
  run(command: Field[], scope: Scope): Outcome;
}

/** Notes in the trace what a program would do. */
export type Program = (call: Call) => Outcome;

/** A key may be several names, with white space between. */
export type Programs = Record<string, Program>;

export const unknownProgram: Program = ({ scope }) => {
  scope.trace.couldWrite();
  scope.trace.print(filtered(scope.piped));
  return OPAQUE;
};
