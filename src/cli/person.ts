import { openContext } from '../engine/context.ts';
import { Failure } from '../model/failure.ts';

/** Overrides are a person's. This guards against accidents, and is no security boundary. */
export function requirePerson(command: string): void {
  const { caller } = openContext(process.cwd(), { words: ['elbowroom', command] });
  if (caller.kind === 'person') return;
  throw new Failure('failed', `\`elbowroom ${command}\` is for a person, and this is a ${caller.agent} session.`, [
    'Ask your user to run it in a terminal of their own.',
  ]);
}
