import { dirname, isAbsolute, join } from 'node:path';
import { cached, environment } from './scope.ts';
import { system } from './system.ts';

// Every gate starts with this file, and rarely needs these two of Node's modules.
const homedir = (): string => process.getBuiltinModule('node:os').homedir();
const fileURLToPath = (url: string): string => process.getBuiltinModule('node:url').fileURLToPath(url);

export const homeDir = (): string => environment()[system().homeVariable] || homedir();

/** An XDG base folder. The specification says to ignore a relative value. */
export function xdgDir(variable: string, fallback: string): string {
  const value = environment()[variable];
  return value && isAbsolute(value) ? value : cached(`home ${fallback}`, () => join(homeDir(), fallback));
}

export const dataDir = (): string => cached('data', () => join(xdgDir('XDG_DATA_HOME', '.local/share'), 'elbowroom'));
export const cacheDir = (): string => join(xdgDir('XDG_CACHE_HOME', '.cache'), 'elbowroom');
export const configDir = (): string => join(xdgDir('XDG_CONFIG_HOME', '.config'), 'elbowroom');

/** The script that hooks run. It outlives the npm package, and does nothing once that is gone. */
export const launcherPath = (): string => join(dataDir(), 'launcher');
/** The installed copy of the package's `hooks` folder. */
export const hooksDir = (): string => join(dataDir(), 'hooks');

/** The installed package. Only meaningful in the built program, whose files all lie directly in `dist`. */
export function packageDir(): string {
  const file = import.meta.url.startsWith('file:') ? fileURLToPath(import.meta.url) : import.meta.url;
  return dirname(dirname(file));
}
