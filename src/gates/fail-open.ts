import { messageOf } from '../model/failure.ts';
import { clip, printable } from '../model/text.ts';

/** The one line that a gate prints when it lets a command through because of an error of its own. */
export const failedOpen = (error: unknown): string =>
  `elbowroom: error [failed-open]: ${printable(clip(messageOf(error), 300))}. The command was let through unchecked.`;
