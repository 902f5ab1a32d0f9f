// Within one decision, or one read of the logs, folders and symlinks are taken to stand still.

const MOST_ANSWERS = 10_000;

let answers: Map<string, unknown> | undefined;

/** For a process that makes one decision and ends. */
export function holdStill(): void {
  answers ??= new Map();
}

export function whileStill<T>(work: () => T): T {
  const outer = answers;
  holdStill();
  try {
    return work();
  } finally {
    answers = outer;
  }
}

/** Asks the file system once while things stand still, and every time otherwise. */
export function remembered<T>(question: string, ask: () => T): T {
  if (!answers) return ask();
  const known = answers.get(question);
  if (known !== undefined || answers.has(question)) return known as T;
  // A log of any length is read in bounded memory.
  if (answers.size >= MOST_ANSWERS) answers.clear();
  const answer = ask();
  answers.set(question, answer);
  return answer;
}
