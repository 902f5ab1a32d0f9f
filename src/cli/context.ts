import { type Context, openContext } from '../engine/context.ts';
import { Failure } from '../model/failure.ts';

/** A command stops on a wrong setting, where a gate would go on with the defaults. */
export function currentContext(command: string, cwd = process.cwd()): Context {
  const context = openContext(cwd, { words: ['elbowroom', command] });
  if (context.problem) throw new Failure('usage', context.problem);
  return context;
}
