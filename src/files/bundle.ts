// Runs one of the package's bundles from V8's compiled form of it, since compiling is much of a short run's time.
// A cache holds only the functions that earlier runs for the same purpose have called: loading all would be slower.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { readBytes } from '../platform/disk.ts';
import { DAY, removeExpired } from './expiry.ts';
import { keyOf } from './key.ts';
import { attempt, replaceFile } from './write.ts';

/** The first runs each add what they compiled. After that, one run in fifty does. */
const LEARNING_RUNS = 6;
const RELEARN_CHANCE = 0.02;
const KEPT_FOR = 7 * DAY;
/** The first byte counts the saves. V8 wants what follows aligned. */
const HEADER_BYTES = 8;
const SLOW_MODULES = ['node:child_process', 'node:module', 'node:os', 'node:url'];

/**
 * The code is run, so it stays out of the cache folder, which sandboxes often leave writable. This file itself is
 * compiled at every start, so it finds the data folder without `places.ts` and the three systems behind that.
 */
function codeFolder(): string | undefined {
  // eslint-disable-next-line no-restricted-properties -- No request has begun yet.
  const { XDG_DATA_HOME = '', HOME } = process.env;
  const base = XDG_DATA_HOME.startsWith('/') ? XDG_DATA_HOME : HOME && `${HOME}/.local/share`;
  return base?.startsWith('/') ? `${base}/elbowroom/code` : undefined;
}

/** Before `init` and after `uninstall`, the data folder is left alone. */
function save(path: string, script: Script, saves: number): void {
  const folder = dirname(path);
  if (!existsSync(`${dirname(folder)}/launcher`)) return;
  const code = script.createCachedData();
  attempt(() => replaceFile(path, Buffer.concat([Buffer.alloc(HEADER_BYTES, saves), code, code])));
  removeExpired(folder, KEPT_FOR);
}

/** V8 crashes on damaged code. Comparing two copies is far quicker than loading a module for a checksum. */
function codeIn(cache: Buffer): Buffer | undefined {
  const middle = (cache.length + HEADER_BYTES) >> 1;
  const code = cache.subarray(HEADER_BYTES, middle);
  return code.length > 0 && code.equals(cache.subarray(middle)) ? code : undefined;
}

/** A bundle asks for the same few modules some two hundred times. */
const loaded: Record<string, object> = {};

/** Most runs never use the slow modules, which take milliseconds to load. */
function loadOnUse(name: string): object {
  const load = (): object => (loaded[name] ??= process.getBuiltinModule(name) ?? module.require(name));
  return SLOW_MODULES.includes(name) ? new Proxy({}, { get: (_, key) => Reflect.get(load(), key) }) : load();
}

/** Given an encoding, `readFileSync` reads 8 kB at a time. */
const sourceOf = (filename: string): string => readFileSync(filename).toString();

function compileWithCache(filename: string, folder: string, purpose: string): Script {
  const { size, mtimeMs, ino } = statSync(filename);
  const path = `${folder}/${keyOf([purpose, process.version, ino, size, mtimeMs].join())}`;
  const cache = readBytes(path);
  const script = new Script(sourceOf(filename), { filename, cachedData: cache && codeIn(cache) });
  const saves = script.cachedDataRejected === false ? (cache?.[0] ?? 0) : 0;
  if (saves < LEARNING_RUNS || Math.random() < RELEARN_CHANCE) {
    process.on('exit', () => save(path, script, Math.min(saves + 1, LEARNING_RUNS)));
  }
  return script;
}

/** @param purpose names the cache. Without one, none is kept. */
export function runBundle(name: string, purpose?: string): void {
  const [filename, folder] = [`${__dirname}/${name}`, codeFolder()];
  const script =
    purpose && folder ? compileWithCache(filename, folder, purpose) : new Script(sourceOf(filename), { filename });
  (script.runInThisContext() as (load: typeof loadOnUse, file: string) => void)(loadOnUse, filename);
}
