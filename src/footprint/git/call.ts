import type { Arguments } from '../../git/arguments.ts';
import type { Invocation } from '../../git/invocation.ts';
import type { Projection } from '../projection.ts';
import type { FootprintParts } from '../parts.ts';
import type { Refs, Simulation } from '../simulation.ts';

/** One git command, and the state of things when it starts. */
export interface Call extends Invocation {
  given: Arguments;
  stdin?: string;
  simulation: Simulation;
  projection: Projection;
  refs: Refs;
  /** Follows shell text that the command runs. */
  runShell(text: string, cwd: string): void;
}

export interface Subcommand {
  /** For `parseArguments`: the options that matter here, and all that take a value. */
  options: string;
  /** Says what the call would touch, and brings the simulation to where the call leaves it. */
  footprint(call: Call): FootprintParts | FootprintParts[] | undefined;
}
