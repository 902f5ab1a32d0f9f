// Git as the user would run it, with the repository's filters and hooks: `commit` is a command, and no gate.
import { spawnSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../files/write.ts';
import { plainEnvironment } from '../git/environment.ts';
import { Failure } from '../model/failure.ts';
import type { Worktree } from '../model/worktree.ts';

export interface Entry {
  /** Relative to the worktree's root. */
  name: string;
  /** Absent to remove the file from the index. */
  blob?: { mode: string; hash: string };
}

export class UserGit {
  /**
   * @param scratch a folder of this commit's own
   * @param index a private index; the shared one if absent
   */
  constructor(
    readonly worktree: Worktree,
    readonly scratch: string,
    readonly index?: string,
  ) {}

  private spawn(args: string[], stdin: number | 'ignore', output: 'pipe' | 2): ReturnType<typeof spawnSync> {
    const env = { ...plainEnvironment(), GIT_INDEX_FILE: this.index, GIT_EDITOR: ':' };
    return spawnSync('git', args, { cwd: this.worktree.root, env, stdio: [stdin, output, output], maxBuffer: 1 << 30 });
  }

  run(args: string[], input: string | Buffer = ''): string {
    // A pipe as standard input hangs in a sandbox without network.
    const path = join(this.scratch, 'input');
    replaceFile(path, input);
    const stdin = openSync(path, 'r');
    const { status, stdout, stderr, error } = this.spawn(args, stdin, 'pipe');
    closeSync(stdin);
    if (status !== 0)
      throw new Failure('failed', `git ${args[0]} failed: ${error?.message ?? stderr.toString().trim()}`);
    return stdout.toString().replace(/\n$/, '');
  }

  /** Whether the hook passed, or there is none. What it prints goes to the user. */
  runHook(name: string, ...args: string[]): boolean {
    return this.spawn(['hook', 'run', '--ignore-missing', name, '--', ...args], 'ignore', 2).status === 0;
  }

  /** @param name the path whose filters apply, for bytes that come from the disk */
  storeBlob(bytes: Buffer, name?: string): string {
    return this.run(['hash-object', '-w', '--stdin', name ? `--path=${name}` : '--no-filters'], bytes);
  }

  setEntries(entries: Entry[], hashLength: number): void {
    const rows = entries.map(
      ({ name, blob }) => `${blob?.mode ?? 0} ${blob?.hash ?? '0'.repeat(hashLength)}\t${name}\0`,
    );
    if (rows.length > 0) this.run(['update-index', '-z', '--index-info'], rows.join(''));
  }
}
