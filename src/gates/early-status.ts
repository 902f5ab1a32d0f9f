// Git's look at the worktree takes about as long as Node's start, so the launcher runs hooks/early-status beside it.
import { fstatSync, readFileSync } from 'node:fs';
import { takeStatusFrom } from '../git/status-cache.ts';
import { parseStatus } from '../git/status.ts';
import { nameOfBytes } from '../platform/file-names.ts';
import { once } from '../platform/lazy.ts';

const END = '\0end\0';

/** To be called before any process is started that could inherit the variable. */
export function expectEarlyStatus(): void {
  const pipe = Number(process.env.ELBOWROOM_STATUS_PIPE);
  delete process.env.ELBOWROOM_STATUS_PIPE;
  if (!pipe) return;
  // Until its first read, a pipe's access time is when it was made, which was before git started.
  const received = once(() => ({ at: Math.floor(fstatSync(pipe).atimeMs), text: nameOfBytes(readFileSync(pipe)) }));
  takeStatusFrom((worktree) => {
    const { at, text } = received();
    const start = `${worktree.root}\0`;
    // Otherwise git failed, or it looked at another worktree.
    const isUsable = text.startsWith(start) && text.endsWith(END);
    return isUsable ? parseStatus(worktree, at, text.slice(start.length, -END.length), true) : undefined;
  });
}
