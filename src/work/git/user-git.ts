// Git as the caller would run it, with the repository's filters and hooks. These are commands, and no gates.
import { spawnSync, type SpawnSyncReturns, type StdioOptions } from 'node:child_process';
import { closeSync } from 'node:fs';
import { join } from 'node:path';
import { openScratchFile } from '../../files/scratch.ts';
import { uniqueName } from '../../files/write.ts';
import { plainEnvironment } from '../../git/environment.ts';
import { CHECKED } from '../../git/own-hooks.ts';
import type { Worktree } from '../../model/worktree.ts';
import { bytesOfName, nameOfBytes } from '../../platform/file-names.ts';
import { type Environment, environment } from '../../platform/scope.ts';
import { Refusal } from '../refusal.ts';

interface Setup {
  worktree: Worktree;
  /** A folder of this command's own. */
  scratch: string;
  variables?: Environment;
  cwd?: string;
  onHookOutput?(text: string): void;
}

/** The variables that give git these settings, on top of those that the caller has given it in the same way. */
export function withSettings(settings: Record<string, string>): Environment {
  let count = Number(environment().GIT_CONFIG_COUNT) || 0;
  const pairs = Object.entries(settings).flatMap(([key, value]) => [
    [`GIT_CONFIG_KEY_${count}`, key],
    [`GIT_CONFIG_VALUE_${count++}`, value],
  ]);
  return { ...Object.fromEntries(pairs), GIT_CONFIG_COUNT: String(count) };
}

/** Git's errors are told apart by their words. */
export const IN_ENGLISH = { LANGUAGE: 'en', LC_MESSAGES: 'C' };

export function refusalFor(subcommand: string, stderr: string): Refusal {
  const detail = stderr.trim().replace(/^(fatal|error): /, '');
  if (/\.lock': File exists/.test(detail)) return new Refusal({ kind: 'locked', detail: detail.split('\n')[0] ?? '' });
  if (/Read-only file system|Operation not permitted|: Permission denied$|insufficient permission/m.test(detail))
    return new Refusal({ kind: 'sandbox', detail });
  return new Refusal({ kind: 'git', subcommand, detail });
}

export class UserGit {
  readonly worktree: Worktree;
  readonly env: Environment;

  constructor(private readonly setup: Setup) {
    this.worktree = setup.worktree;
    this.env = { ...plainEnvironment(), ...CHECKED, ...setup.variables };
  }

  with(variables: Environment, cwd = this.setup.cwd): UserGit {
    return new UserGit({ ...this.setup, cwd, variables: { ...this.setup.variables, ...variables } });
  }

  /** A path in the scratch folder that nothing has used. */
  newPath(name: string): string {
    return join(this.setup.scratch, `${name}-${uniqueName()}`);
  }

  attempt(args: string[], input?: string | Buffer): SpawnSyncReturns<Buffer> {
    return this.spawn('git', args, { input, output: 'pipe', env: { ...this.env, ...IN_ENGLISH } });
  }

  bytes(args: string[], input?: string | Buffer): Buffer {
    const { status, stdout, stderr, error } = this.attempt(args, input);
    if (status !== 0) throw refusalFor(args[0] ?? '', stderr?.toString() || error?.message || '');
    return stdout;
  }

  /** Its output without the last line end. */
  run(args: string[], input?: string | Buffer): string {
    return nameOfBytes(this.bytes(args, input)).replace(/\n$/, '');
  }

  /** Undefined if git fails. */
  ask(args: string[]): string | undefined {
    const { status, stdout } = this.attempt(args);
    return status === 0 ? stdout.toString().trim() : undefined;
  }

  commitNamed(revision: string): string | undefined {
    return this.ask(['rev-parse', '-q', '--verify', '--end-of-options', `${revision}^{commit}`]);
  }

  /** Whether the hook passed, or there is none. */
  runHook(name: string, ...args: string[]): boolean {
    return this.show('git', ['hook', 'run', '--ignore-missing', name, '--', ...args]);
  }

  /** `git hook run` cannot give a hook its input before git 2.40. */
  runRewriteHook(how: 'amend' | 'rebase', rewritten: [from: string, to: string][]): void {
    const hook = this.run(['rev-parse', '--path-format=absolute', '--git-path', 'hooks/post-rewrite']);
    this.show(hook, [how], rewritten.map((pair) => `${pair.join(' ')}\n`).join(''));
  }

  private show(program: string, args: string[], input?: string): boolean {
    const { onHookOutput } = this.setup;
    const env = { ...this.env, GIT_EDITOR: ':' };
    const { status, stdout, stderr } = this.spawn(program, args, { input, output: onHookOutput ? 'pipe' : 2, env });
    onHookOutput?.(`${stdout ?? ''}${stderr ?? ''}`);
    return status === 0;
  }

  private spawn(
    program: string,
    args: string[],
    { input, output, env }: { input?: string | Buffer; output: 'pipe' | 2; env: Environment },
  ): SpawnSyncReturns<Buffer> {
    const bytes = typeof input === 'string' ? bytesOfName(input) : input;
    const stdin = bytes === undefined ? 'ignore' : openScratchFile(bytes, this.setup.scratch);
    const stdio: StdioOptions = [stdin, output, output];
    const result = spawnSync(program, args, {
      cwd: this.setup.cwd ?? this.worktree.root,
      env,
      stdio,
      maxBuffer: 1 << 30,
    });
    if (stdin !== 'ignore') closeSync(stdin);
    return result;
  }
}
