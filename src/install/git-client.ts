import { type SimpleGit, simpleGit } from 'simple-git';
import { plainEnvironment } from '../git/environment.ts';

/** Git as the user runs it. simple-git would otherwise drop variables such as `GIT_CONFIG_GLOBAL`. */
export function gitIn(folder: string, env = plainEnvironment()): SimpleGit {
  return simpleGit({ baseDir: folder, allowEnvironment: Object.keys(env) }).env(env);
}

/** Whether git runs hooks that its configuration names, beside those in the hooks folder. */
export async function hasConfigHooks(folder: string): Promise<boolean> {
  const { major, minor } = await gitIn(folder).version();
  return major > 2 || (major === 2 && minor >= 54);
}
