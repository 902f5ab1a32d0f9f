// Gates run synchronously, so no timer can interrupt them: long loops and child processes consult this instead.

let deadline = Infinity;

export class OutOfTime extends Error {
  constructor() {
    super('it took too long to decide');
  }
}

export function setDeadline(milliseconds: number): void {
  deadline = Date.now() + Math.round(milliseconds);
}

export const timeLeft = (): number => deadline - Date.now();

export function checkDeadline(): void {
  if (timeLeft() <= 0) throw new OutOfTime();
}
