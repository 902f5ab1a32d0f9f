// Starts the gates' bundle from V8's compiled form of it, since compiling is much of a decision's time.
// The cache holds only the functions that earlier runs of the same gate have called: loading all would be slower.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { DAY, removeExpired } from '../files/expiry.ts';
import { keyOf } from '../files/key.ts';
import { attempt, replaceFile } from '../files/write.ts';
import { readBytes } from '../platform/disk.ts';
import { codeDir } from '../platform/places.ts';

/** The first runs each add what they compiled. After that, one run in fifty does. */
const LEARNING_RUNS = 6;
const RELEARN_CHANCE = 0.02;
const KEPT_FOR = 7 * DAY;
/** The first byte counts the saves. V8 wants what follows aligned. */
const HEADER_BYTES = 8;
const SLOW_MODULES = ['node:child_process', 'node:module', 'node:os', 'node:url'];

const filename = join(__dirname, 'gates.cjs');
const { size, mtimeMs, ino } = statSync(filename);
const folder = codeDir();
const cachePath = join(folder, keyOf([process.argv[2], process.version, ino, size, mtimeMs].join()));

function save(script: Script, saves: number): void {
  const code = script.createCachedData();
  attempt(() => replaceFile(cachePath, Buffer.concat([Buffer.alloc(HEADER_BYTES, saves), code, code])));
  removeExpired(folder, KEPT_FOR);
}

/** V8 crashes on damaged code. Comparing two copies is far quicker than loading a module for a checksum. */
function codeIn(cache: Buffer): Buffer | undefined {
  const middle = (cache.length + HEADER_BYTES) >> 1;
  const code = cache.subarray(HEADER_BYTES, middle);
  return code.length > 0 && code.equals(cache.subarray(middle)) ? code : undefined;
}

/** Most decisions never use the slow modules, which take milliseconds to load. */
function loadOnUse(name: string): object {
  const load = (): object => process.getBuiltinModule(name) ?? {};
  return SLOW_MODULES.includes(name) ? new Proxy({}, { get: (_, key) => Reflect.get(load(), key) }) : load();
}

const cache = readBytes(cachePath);
const script = new Script(readFileSync(filename, 'utf8'), {
  filename,
  cachedData: cache && codeIn(cache),
});
const saves = script.cachedDataRejected === false ? (cache?.[0] ?? 0) : 0;
if (saves < LEARNING_RUNS || Math.random() < RELEARN_CHANCE) {
  process.on('exit', () => save(script, Math.min(saves + 1, LEARNING_RUNS)));
}
(script.runInThisContext() as (load: typeof loadOnUse, file: string) => void)(loadOnUse, filename);
