// Moves a branch and the index together. If the branch moved first, a peer's commit in between, or after a crash in
// between, would undo ours from the stale index. So the index changes while git holds the branch's lock. If this
// process is killed, git sees its input end and lets the lock go.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { StartOver } from '../contention.ts';
import { IN_ENGLISH, refusalFor, type UserGit } from './user-git.ts';

export interface RefMove {
  ref: string;
  /** Absent if the ref is new. */
  from?: string;
  to: string;
  /** For the reflog. */
  reason: string;
}

/** @param alongside runs once the move is certain. If it throws, the ref stays. */
export async function moveRef(
  git: UserGit,
  { ref, from, to, reason }: RefMove,
  alongside?: () => void | Promise<void>,
): Promise<void> {
  const env = { ...git.env, ...IN_ENGLISH };
  const child = spawn('git', ['update-ref', '-m', reason, '--stdin'], { cwd: git.worktree.root, env });
  const [exit, stderr] = [once(child, 'close'), text(child.stderr)];
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  // A git that has stopped shows in its missing reply.
  child.stdin.on('error', () => {});

  async function send(commands: string): Promise<void> {
    child.stdin.write(`${commands}\n`);
    if (!(await replies.next()).done) return;
    const detail = await stderr;
    if (/but expected|already exists/.test(detail)) throw new StartOver();
    throw refusalFor('update-ref', detail);
  }

  try {
    await send('start');
    await send(`update ${ref} ${to} ${from ?? '0'.repeat(to.length)}\nprepare`);
    await alongside?.();
    await send('commit');
  } finally {
    child.stdin.destroy();
    await exit;
  }
}
