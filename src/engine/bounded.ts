// Looks for peers' changes where they are likeliest, and stops once there are enough to refuse and to say why.
import type { Change } from '../model/change.ts';
import type { FileVersion } from '../model/footprint.ts';
import type { Found } from '../rules/rule.ts';
import { MOST_ROWS } from '../wording/names.ts';

const FIRST_BATCH = 16;

/** Batches that double in size, since each costs a start of git. */
export function* growingBatches<T>(items: T[]): Generator<T[]> {
  for (let from = 0, size = FIRST_BATCH; from < items.length; from += size, size *= 2)
    yield items.slice(from, from + size);
}

/** @param mayStop false where the command will go through, and everything at stake must be named */
export function findEnough(
  files: FileVersion[],
  changesOf: (batch: FileVersion[]) => Change[],
  mayStop: boolean,
): Found {
  if (!mayStop) return { changes: changesOf(files) };
  let changes: Change[] = [];
  let unexamined = files.length;
  for (const batch of growingBatches(files)) {
    changes = changes.concat(changesOf(batch));
    unexamined -= batch.length;
    // Timing alone leads only to a question, so a block may yet lie ahead.
    const certain = new Set(changes.flatMap(({ path, evidence }) => (evidence === 'timing' ? [] : path)));
    if (certain.size >= MOST_ROWS) break;
  }
  return { changes, unexamined: unexamined || undefined };
}
