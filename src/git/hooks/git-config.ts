// What git's configuration says about hooks, and our one entry in it. Only git itself changes that file, under its lock.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import type { Step } from '../../files/edits.ts';
import { Failure } from '../../model/failure.ts';
import type { Repository } from '../../model/worktree.ts';
import { realPath } from '../../platform/paths.ts';
import { plainEnvironment } from '../environment.ts';

const INCLUDED = 'elbowroom/gitconfig';
const WHAT = `the include of ${INCLUDED}`;

/** Settings from the environment hold for one command, and say nothing about the repository. */
function storedOnly(): NodeJS.ProcessEnv {
  return { ...plainEnvironment(), GIT_CONFIG: undefined, GIT_CONFIG_COUNT: undefined, LC_ALL: 'C' };
}

function gitConfig(gitDir: string, args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync('git', [`--git-dir=${gitDir}`, 'config', ...args], {
    cwd: gitDir,
    env: storedOnly(),
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  // Git exits with 1, and says nothing, where it finds no such key.
  if (status === 0 || (status === 1 && !stderr)) return stdout;
  throw new Failure('failed', `git config failed in ${gitDir}: ${error?.message ?? stderr.trim()}`);
}

export interface Setting {
  scope: string;
  key: string;
  value: string;
}

/** In the order in which git reads them, so that the last one counts. */
export function readSettings(gitDir: string, pattern: string, ...options: string[]): Setting[] {
  const output = gitConfig(gitDir, ['-z', '--show-scope', ...options, '--get-regexp', pattern]);
  const rows = output.matchAll(/([^\0]+)\0([^\0\n]+)\n?([^\0]*)\0/g);
  return [...rows].map(([, scope = '', key = '', value = '']) => ({ scope, key, value }));
}

export const hooksPaths = (gitDir: string): Setting[] => readSettings(gitDir, '^core\\.hookspath$', '--type=path');

export const isOurHooksPath = ({ value }: Setting): boolean => value.endsWith('/elbowroom/hooks');

/** Whether a git runs hooks that its configuration names, as it does from 2.54 on. */
export function runsConfigHooks(program = 'git'): boolean {
  const { stdout } = spawnSync(program, ['version'], { env: storedOnly(), stdio: ['ignore', 'pipe', 'ignore'] });
  const [major = 0, minor = 0] = String(stdout).match(/\d+/g)?.map(Number) ?? [];
  return major > 2 || (major === 2 && minor >= 54);
}

/** Editors often use the system's git while the shell uses a newer one. */
export function gitsOnPath(): string[] {
  const folders = plainEnvironment().PATH?.split(delimiter).filter(isAbsolute) ?? [];
  return [...new Set(folders.map((folder) => realPath(folder, 'git')).filter(existsSync))];
}

const isIncluded = ({ commonDir }: Repository): boolean =>
  readSettings(commonDir, '^include\\.path$', '--local').some(({ value }) => value === INCLUDED);

function configStep({ commonDir }: Repository, ...args: string[]): Step {
  const apply = (): void => void gitConfig(commonDir, ['--local', ...args, 'include.path', INCLUDED]);
  return { verb: 'change', path: join(commonDir, 'config'), what: WHAT, apply };
}

export const planIncludeRemoval = (repository: Repository): Step[] =>
  isIncluded(repository) ? [configStep(repository, '--fixed-value', '--unset-all')] : [];

export const planInclude = (repository: Repository): Step[] =>
  isIncluded(repository) ? [] : [configStep(repository, '--add')];

/** The last `core.hooksPath` counts, so the include is moved to the end if another has come after it. */
export function planIncludeAtEnd(repository: Repository): Step[] {
  const settings = readSettings(repository.commonDir, '^(core\\.hookspath|include\\.path)$', '--local', '--includes');
  const last = settings.findLast((one) => (one.key === 'include.path' ? one.value === INCLUDED : !isOurHooksPath(one)));
  return last?.value === INCLUDED ? [] : [...planIncludeRemoval(repository), configStep(repository, '--add')];
}
