// Git's look at the worktree takes about as long as Node's start, so the launcher runs hooks/early-status beside it.
import { fstatSync, readFileSync } from 'node:fs';
import type { Worktree } from '../model/worktree.ts';
import { parseStatus, type Status } from './status.ts';

const END = '\0end\0';

let pipe: number | undefined;
let received: { at: number; text: string } | undefined;

/** For a gate, before it starts any process that could inherit the variable. */
export function expectEarlyStatus(): void {
  pipe = Number(process.env.ELBOWROOM_STATUS_PIPE) || undefined;
  delete process.env.ELBOWROOM_STATUS_PIPE;
}

/** Waits for it. Undefined if there is none, if git failed, or if it is of another worktree. */
export function earlyStatusOf(worktree: Worktree): Status | undefined {
  if (pipe === undefined) return undefined;
  // Until its first read, a pipe's access time is when it was made, which was before git started.
  const { at, text } = (received ??= { at: Math.floor(fstatSync(pipe).atimeMs), text: readFileSync(pipe, 'utf8') });
  const start = `${worktree.root}\0`;
  if (!text.startsWith(start) || !text.endsWith(END)) return undefined;
  return parseStatus(worktree, at, text.slice(start.length, -END.length));
}
