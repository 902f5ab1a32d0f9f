// Gates run synchronously, so no timer can interrupt them: long loops and child processes consult this instead.

import { currentScope } from './scope.ts';

export class OutOfTime extends Error {
  constructor() {
    super('it took too long to decide');
  }
}

export const timeLeft = (): number => currentScope().deadline - Date.now();

export function checkDeadline(): void {
  if (timeLeft() <= 0) throw new OutOfTime();
}

export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.max(0, milliseconds));
}
