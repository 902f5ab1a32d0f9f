// Runs git for gates and the watcher: it takes no optional lock and executes nothing that a repository names.
import { spawn, type SpawnOptions, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync } from 'node:fs';
import { openScratchFile } from '../files/scratch.ts';
import type { Worktree } from '../model/worktree.ts';
import { checkDeadline, OutOfTime, timeLeft } from '../platform/deadline.ts';
import { bytesOfName, nameOfBytes } from '../platform/file-names.ts';
import { cached } from '../platform/scope.ts';
import { mayDefineFilters, readOnlyEnvironment } from './environment.ts';

export interface GitOptions {
  /** Where relative pathspecs start. The worktree's root by default. */
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string | Uint8Array;
}

export interface GitResult {
  status: number;
  stdout: Buffer;
  stderr: string;
}

/** Subcommands that never compare a working file's content, and so never run a filter. */
const NO_FILTERS = new Set(
  'cat-file check-attr config for-each-ref log ls-tree merge-base rev-list rev-parse'.split(' '),
);

function filtersOff(worktree: Worktree): string[] {
  if (!mayDefineFilters(worktree)) return [];
  const keys = tryGit(worktree, ['config', '-z', '--name-only', '--get-regexp', '^filter\\.']) ?? '';
  const drivers = new Set(fields(keys).map((key) => key.slice(0, key.lastIndexOf('.'))));
  return [...drivers].flatMap((driver) => ['clean', 'smudge', 'process', 'required'].map((key) => `${driver}.${key}`));
}

function spawnOptions(worktree: Worktree, args: string[], options: GitOptions): SpawnOptions {
  checkDeadline();
  const blanked = NO_FILTERS.has(args[0] ?? '') ? [] : cached(`filters ${worktree.gitDir}`, () => filtersOff(worktree));
  return {
    cwd: options.cwd ?? worktree.root,
    env: { ...readOnlyEnvironment(worktree, blanked), ...options.env },
    timeout: timeLeft() === Infinity ? undefined : Math.max(1, timeLeft()),
  };
}

/** Never use `git diff` on the working tree with this: it takes `index.lock`. `status` and `diff-index` do not. */
export function runGit(worktree: Worktree, args: string[], options: GitOptions = {}): GitResult {
  const shared = spawnOptions(worktree, args, options);
  const input = typeof options.input === 'string' ? bytesOfName(options.input) : options.input;
  const stdin = input === undefined ? 'ignore' : openScratchFile(input, worktree.stateDir);
  const result = spawnSync('git', args, { ...shared, stdio: [stdin, 'pipe', 'pipe'], maxBuffer: 1 << 30 });
  if (stdin !== 'ignore') closeSync(stdin);
  if (result.status === null) throw timeLeft() <= 0 ? new OutOfTime() : (result.error ?? new Error('git was killed'));
  return { status: result.status, stdout: result.stdout, stderr: result.stderr.toString() };
}

function outputOf(args: string[], { status, stdout, stderr }: GitResult): string {
  if (status !== 0) throw new Error(`git ${args[0]}: ${stderr.trim() || `exit ${status}`}`);
  return nameOfBytes(stdout);
}

/** Standard output. Throws if git fails. */
export const git = (worktree: Worktree, args: string[], options?: GitOptions): string =>
  outputOf(args, runGit(worktree, args, options));

/** Like `git`, for a caller that has other work meanwhile. */
export function startGit(worktree: Worktree, args: string[], options: GitOptions = {}): Promise<string> {
  const child = spawn('git', args, { ...spawnOptions(worktree, args, options), stdio: ['ignore', 'pipe', 'pipe'] });
  const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
  child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
  child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
  return once(child, 'close').then(([status]) =>
    outputOf(args, { status, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() }),
  );
}

/** Standard output, or undefined if git fails. */
export function tryGit(worktree: Worktree, args: string[], options?: GitOptions): string | undefined {
  const { status, stdout } = runGit(worktree, args, options);
  return status === 0 ? nameOfBytes(stdout) : undefined;
}

/** The entries of `-z` output. */
export const fields = (output: string): string[] => output.split('\0').filter(Boolean);
