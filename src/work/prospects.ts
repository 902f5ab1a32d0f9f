// What an own-work command would get done right now, for a block that is about to offer it. It starts no process.
import type { SessionId } from '../model/session.ts';
import type { Ownership } from '../ownership/ownership.ts';
import { type Actor, chooseFor, type Purpose } from './actor.ts';
import { remainderOf } from './remainder.ts';
import { editsOf } from './split/edits.ts';
import { splitFiles } from './split/split.ts';

export interface Prospects {
  /** The files in which the command would act on something. */
  ready: string[];
  /** The files in which changes of the caller's are entangled. No peers: with unowned work. */
  waiting: { path: string; peers: SessionId[] }[];
}

export function prospectsOf(context: Actor & { ownership: Ownership }, paths: string[], purpose: Purpose): Prospects {
  const { lines, edits } = splitFiles(context.ownership.ofAll(paths));
  const choice = chooseFor(context, purpose, edits);
  return {
    ready: [...lines].filter(([, own]) => editsOf(own).some((edit) => choice.chosen.has(edit))).map(([path]) => path),
    waiting: remainderOf(context.sessions, [...lines.values()].flat(), choice)
      .filter(({ why }) => why === 'waiting')
      .map(({ path, owners }) => ({ path, peers: owners })),
  };
}
