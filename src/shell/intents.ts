import type { Intent } from '../model/intent.ts';
import { follow } from './interpret.ts';

/** What shell text is about to do, in order. Text that cannot be parsed gives nothing. */
export const intentsOf = (text: string, cwd: string, { hasShim = false } = {}): Intent[] =>
  follow(text, cwd, 'upcoming', hasShim).trace.intents;
