// Looks for peers' changes where they are likeliest, and stops once there are enough to refuse and to say why.
import type { Change } from '../model/change.ts';
import type { FileVersion } from '../model/footprint.ts';
import type { SessionId } from '../model/session.ts';
import type { Found } from '../rules/rule.ts';
import { callersOf } from '../sessions/caller/relations.ts';
import { MOST_ROWS } from '../wording/names.ts';
import type { Context } from './context.ts';

const FIRST_BATCH = 12;
/** How far back the sessions' latest paths are followed. Each further one may cost a page of a log. */
const MOST_RECENT_PATHS = 100;
const MOST_OTHERS_IN_A_ROW = 25;

/** Batches that double in size, since each costs a start of git. */
export function* growingBatches<T>(items: Iterable<T>, first = FIRST_BATCH): Generator<T[]> {
  let [batch, size]: [T[], number] = [[], first];
  for (const item of items) {
    if (batch.push(item) < size) continue;
    yield batch;
    [batch, size] = [[], Math.max(size * 2, FIRST_BATCH)];
  }
  if (batch.length > 0) yield batch;
}

/** The same paths, starting with those that these sessions changed last. Their logs are read only as far as needed. */
export function* latestFirst(
  { sessions }: Context,
  ids: SessionId[],
  root: string | undefined,
  paths: string[],
): Generator<string> {
  const left = new Set(paths);
  let followed = 0;
  for (const path of root && paths.length > FIRST_BATCH ? sessions.changedPaths(ids, root) : []) {
    if (left.delete(path)) yield path;
    if (++followed === MOST_RECENT_PATHS) break;
  }
  yield* left;
}

/** Those of the files that the caller has changed. Its log is followed back until it has long been about other files. */
export function lastChangedAmong({ sessions, caller }: Context, root: string, files: FileVersion[]): Set<string> {
  const wanted = new Set(files.map(({ path }) => path));
  const found = new Set<string>();
  let others = 0;
  for (const path of sessions.changedPaths(callersOf(caller), root)) {
    others = wanted.has(path) ? 0 : others + 1;
    if (others === 0) found.add(path);
    else if (others === MOST_OTHERS_IN_A_ROW) break;
  }
  return found;
}

export interface Search {
  files: FileVersion[];
  /** Their paths, the likeliest first. */
  order: Iterable<string>;
  changesOf(batch: FileVersion[]): Change[];
  /** False where the command may go through, and everything at stake must be named. */
  mayStop: boolean;
}

export function findEnough({ ownership }: Context, { files, order, changesOf, mayStop }: Search): Found {
  const byPath = new Map(files.map((file) => [file.path, file]));
  let changes: Change[] = [];
  let unexamined = byPath.size;
  for (const batch of growingBatches(order)) {
    // Beyond the first few, files that no live session could own are not even read.
    const worthReading = unexamined < byPath.size ? ownership.mayBeOwned(batch) : batch;
    changes = changes.concat(changesOf(worthReading.flatMap((path) => byPath.get(path) ?? [])));
    unexamined -= batch.length;
    // Timing alone leads only to a question, so a block may yet lie ahead.
    const certain = new Set(changes.flatMap(({ path, evidence }) => (evidence === 'timing' ? [] : path)));
    if (mayStop && certain.size >= MOST_ROWS) break;
  }
  return {
    changes: changes.sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path)),
    unexamined: unexamined || undefined,
  };
}
