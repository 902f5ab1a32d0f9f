// Everything that we post is first written to the outbox, and leaves it when it has arrived. So what a sandbox, a full
// disk or a crash held up is finished by the next process that comes along.
//
// A parcel is `<id>.json` while it waits, and `<id>.<time>.json` while a process delivers it. That rename is no lock:
// once the time is old, anybody takes the parcel over.
import { renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Config } from '../config/config.ts';
import { DAY, removeExpired } from '../files/expiry.ts';
import { readRecord, writeRecord } from '../files/records.ts';
import { attempt, removeFile, uniqueName } from '../files/write.ts';
import { codeOf, Failure, messageOf } from '../model/failure.ts';
import type { Repository } from '../model/worktree.ts';
import { timeLeft } from '../platform/deadline.ts';
import { listFolder } from '../platform/disk.ts';
import { deliver, type Delivery, isDelivery } from './delivery.ts';
import { isFirstWithKey, wasPosted } from './once.ts';
import { makeSpareOutbox, outboxesOf, ownOutbox } from './outbox-folders.ts';

/** Twice as long as a gate may run. */
const TAKE_OVER_AFTER = 10_000;
const RETRY_AFTER = 1000;
const GIVE_UP_AFTER = 7 * DAY;

interface Parcel {
  at: number;
  /** Of all parcels with one key, only one is delivered. */
  key?: string;
  deliveries: Delivery[];
}

/** Putting a parcel back wakes whoever watches the outbox: without a pause, a failing one would keep it busy. */
const failedAt = new Map<string, number>();

const waitingPath = (outbox: string, id: string): string => join(outbox, `${id}.json`);
const takenPath = (outbox: string, id: string): string => waitingPath(outbox, `${id}.${Date.now()}`);

const filesIn = (outbox: string): string[] => listFolder(outbox).map((name) => join(outbox, name));

const parcelPaths = (repository: Repository): string[] =>
  outboxesOf(repository)
    .flatMap(filesIn)
    .filter((path) => path.endsWith('.json'))
    .sort();

function readParcel(path: string): Parcel | undefined {
  const { at, key, deliveries } = readRecord<Record<string, unknown>>(path) ?? {};
  if (typeof at !== 'number' || !Array.isArray(deliveries)) return undefined;
  return { at, key: typeof key === 'string' ? key : undefined, deliveries: deliveries.filter(isDelivery) };
}

/** Why the write failed, if it did. */
function obstacleTo(write: () => void): string | undefined {
  try {
    write();
    return undefined;
  } catch (error) {
    if (codeOf(error) === undefined && !(error instanceof Failure)) throw error;
    return messageOf(error);
  }
}

type Taken = { id: string; path: string; parcel: Parcel; isRetry: boolean };

/** Puts back the deliveries that failed, and says why they did. */
function deliverParcel(repository: Repository, config: Config, taken: Taken): string | undefined {
  const { id, path, parcel, isRetry } = taken;
  let left = parcel.deliveries;
  let obstacles: (string | undefined)[] = [];
  const unmarked = obstacleTo(() => {
    const isDue = parcel.key === undefined || isFirstWithKey(repository, parcel.key, id);
    obstacles = isDue ? left.map((what) => obstacleTo(() => deliver(repository, config, what, isRetry))) : [];
    left = left.filter((_, index) => obstacles[index]);
  });
  if (left.length === 0) {
    failedAt.delete(id);
    removeFile(path);
    return undefined;
  }
  failedAt.set(id, Date.now());
  if (left.length < parcel.deliveries.length) attempt(() => writeRecord(path, { ...parcel, deliveries: left }));
  attempt(() => renameSync(path, waitingPath(dirname(path), id)));
  return unmarked ?? obstacles.find(Boolean);
}

export type Posted = { state: 'delivered' } | { state: 'queued' | 'failed'; obstacle: string };

/** Delivers now, or else leaves it in the outbox. With a `key`, only the first such post ever counts. */
export function post(repository: Repository | undefined, config: Config, deliveries: Delivery[], key?: string): Posted {
  if (repository) {
    if (key !== undefined && wasPosted(repository, key)) return { state: 'delivered' };
    const id = uniqueName();
    const parcel = { at: Date.now(), key, deliveries };
    const sendFrom = (outbox: string): Posted => {
      const path = takenPath(outbox, id);
      const unqueued = obstacleTo(() => writeRecord(path, parcel));
      if (unqueued) return { state: 'failed', obstacle: unqueued };
      const obstacle = deliverParcel(repository, config, { id, path, parcel, isRetry: false });
      return obstacle ? { state: 'queued', obstacle } : { state: 'delivered' };
    };
    const posted = sendFrom(ownOutbox(repository));
    // Where the key cannot be recorded, it would be posted on every look.
    if (posted.state !== 'failed' || key !== undefined) return posted;
    const spare = makeSpareOutbox(repository);
    if (spare) return sendFrom(spare);
  }
  const obstacle = obstacleTo(() => deliveries.forEach((what) => deliver(repository, config, what, false)));
  return obstacle ? { state: 'failed', obstacle } : { state: 'delivered' };
}

export const hasParcels = (repository: Repository): boolean => outboxesOf(repository).flatMap(filesIn).length > 0;

export const queuedDeliveries = (repository: Repository): Delivery[] =>
  parcelPaths(repository).flatMap((path) => readParcel(path)?.deliveries ?? []);

/** Delivers what it can of what waits. Never throws for input or output. */
export function flushOutbox(repository: Repository, config: Config): void {
  for (const waiting of parcelPaths(repository)) {
    if (timeLeft() <= 0) return;
    const [id = '', takenAt] = basename(waiting).split('.');
    if (Math.abs(Date.now() - Number(takenAt)) < TAKE_OVER_AFTER) continue;
    if (Date.now() - (failedAt.get(id) ?? 0) < RETRY_AFTER) continue;
    const path = takenPath(dirname(waiting), id);
    if (!attempt(() => renameSync(waiting, path))) continue;
    const parcel = readParcel(path);
    if (!parcel || Date.now() - parcel.at > GIVE_UP_AFTER) removeFile(path);
    else deliverParcel(repository, config, { id, path, parcel, isRetry: true });
  }
  // What a writer that was killed left half-written.
  for (const outbox of outboxesOf(repository)) removeExpired(outbox, TAKE_OVER_AFTER, (path) => path.endsWith('.tmp'));
}
