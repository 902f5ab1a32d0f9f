// What a plugin can learn from a few files, without starting the gate.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const DATA = fileURLToPath(new URL('../..', import.meta.url));
export const LAUNCHER = join(DATA, 'launcher');
export const HOOKS = join(DATA, 'hooks');
const SHIM = join(DATA, 'shim');

function orUndefined(look) {
  try {
    return look();
  } catch {
    return undefined;
  }
}

const lineOf = (path) => orUndefined(() => readFileSync(path, 'utf8').trimEnd());
const hasFiles = (folder) =>
  existsSync(folder) && Boolean(orUndefined(() => readdirSync(folder).some((name) => name.endsWith('.json'))));

/** Our folder in the nearest guarded repository at or above a path. */
export function stateDirOf(path) {
  for (let folder = orUndefined(() => realpathSync(path)) ?? path; ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) {
      const gitDir = resolve(folder, lineOf(join(folder, '.git'))?.replace('gitdir: ', '') ?? '.git');
      const state = resolve(gitDir, lineOf(join(gitDir, 'commondir')) ?? '.', 'elbowroom');
      if (existsSync(join(state, 'guarded'))) return state;
    }
    if (dirname(folder) === folder) return undefined;
  }
}

/** Whether a tool's input names a path in a guarded repository, as a word or between quotes. */
export function reachesIn(input, cwd) {
  const texts = Object.values(input ?? {}).filter((value) => typeof value === 'string');
  const words = texts.flatMap((text) => [...text.split(/[\s"';&|()<>=]+/, 200), ...text.split(/["'\n]|: /, 200)]);
  return words
    .filter((word) => word && word.length < 1024)
    .some((word) => stateDirOf(resolve(cwd, word.replace(/^(~|\$HOME)(?=\/)/, homedir()))));
}

export const hasMail = (session, state) =>
  hasFiles(join(DATA, 'inbox', encodeURIComponent(session))) || Boolean(state && hasFiles(join(state, 'outbox')));

/** The gate keeps the second file in step with the user's configuration. */
export const isShimOn = () => existsSync(join(SHIM, 'git')) && !existsSync(join(DATA, 'shim-off'));

/** Puts the shim first on the PATH of an environment. One that is turned off later stays until the agent restarts. */
export function putShimOnPath(env) {
  const path = env.PATH ?? process.env.PATH;
  if (path && isShimOn()) env.PATH = [SHIM, ...path.split(delimiter).filter((each) => each !== SHIM)].join(delimiter);
}

/** Another tool's installer may have turned git's hooks off since the gate last looked at them. */
export const mayNeedRepair = (state) =>
  Boolean(
    orUndefined(() => statSync(join(state, '../config')).mtimeMs > statSync(join(state, 'hooks-checked')).mtimeMs),
  );

export function watcherOf(state) {
  const pid = Number(lineOf(join(state, 'watcher.pid')));
  if (pid > 0 && orUndefined(() => process.kill(pid, 0))) return 'running';
  return existsSync(join(state, 'watcher.wanted')) ? 'dead' : 'absent';
}
