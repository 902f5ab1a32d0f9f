import { type SimpleGit, simpleGit } from 'simple-git';
import { plainEnvironment } from '../git/environment.ts';

/** What git needs to find the user's settings. simple-git refuses many other variables, such as `GIT_CONFIG_COUNT`. */
const NEEDED = /^(PATH|HOME|XDG_CONFIG_HOME|GIT_CONFIG_(GLOBAL|SYSTEM|NOSYSTEM))$/;

const userEnvironment = (): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(plainEnvironment()).filter(([name]) => NEEDED.test(name)));

/** Git with the user's settings. simple-git would otherwise drop variables such as `GIT_CONFIG_GLOBAL`. */
export function gitIn(folder: string, env = userEnvironment()): SimpleGit {
  return simpleGit({
    baseDir: folder,
    allowEnvironment: Object.keys(env),
    unsafe: { allowUnsafeConfigPaths: true },
  }).env(env);
}
