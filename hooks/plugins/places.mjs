// What a plugin can learn from a few files, without starting the gate.
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const DATA = fileURLToPath(new URL('../..', import.meta.url));
export const LAUNCHER = join(DATA, 'launcher');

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
  const texts = Object.values(input).filter((value) => typeof value === 'string');
  const words = texts.flatMap((text) => [...text.split(/[\s"';&|()<>=]+/, 200), ...text.split(/["'\n]|: /, 200)]);
  return words
    .filter((word) => word && word.length < 1024)
    .some((word) => stateDirOf(resolve(cwd, word.replace(/^(~|\$HOME)(?=\/)/, homedir()))));
}

export const hasMail = (session, state) =>
  hasFiles(join(DATA, 'inbox', encodeURIComponent(session))) || Boolean(state && hasFiles(join(state, 'outbox')));

export function watcherOf(state) {
  const pid = Number(lineOf(join(state, 'watcher.pid')));
  if (pid > 0 && orUndefined(() => process.kill(pid, 0))) return 'running';
  return existsSync(join(state, 'watcher.wanted')) ? 'dead' : 'absent';
}
