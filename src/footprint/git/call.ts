import type { Arguments } from '../../git/arguments.ts';
import type { Invocation } from '../../git/invocation.ts';
import type { Projection } from '../projection.ts';
import type { Reach } from '../reach.ts';
import type { Refs, Scene } from '../scene.ts';

/** One git command, and the state of things when it starts. */
export interface Call extends Invocation {
  given: Arguments;
  stdin?: string;
  scene: Scene;
  projection: Projection;
  refs: Refs;
  /** Follows shell text that the command runs. */
  runShell(text: string, cwd: string): void;
}

export interface Subcommand {
  /** For `parseArguments`: the options that matter here, and all that take a value. */
  options: string;
  /** Says what the call would touch, and brings the scene to where the call leaves it. */
  reach(call: Call): Reach | Reach[] | undefined;
}
