// What the guard says when the fault is its own, or its configuration's.
import { printable } from '../model/text.ts';

export const wordFailedOpen = (reason: string): string =>
  `elbowroom: error [failed-open]: ${printable(reason)}. The command was let through unchecked.`;

export const wordConfigurationProblem = (problem: string): string =>
  `elbowroom: warning [configuration]: ${printable(problem)} The defaults apply.`;
