import { join } from 'node:path';
import type { Config } from '../config/config.ts';
import { tell } from '../messages/inbox.ts';
import type { SessionId } from '../model/session.ts';
import { printable } from '../model/text.ts';
import type { Worktree } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { hasContributed } from '../sessions/contributions.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { stampOf } from '../snapshots/content.ts';
import { firstFew, sessionName } from '../wording/names.ts';
import { isReported, markReported, postFindings } from './findings.ts';

export interface Move {
  /** Absent if HEAD was detached. */
  from?: string;
  /** A branch, or a commit. */
  to: string;
  by?: SessionId;
}

const isCommit = (name: string): boolean => /^[0-9a-f]{7,}$/.test(name);

/** Tells the sessions that have written or committed in a worktree that its branch was switched under them. */
export function reportBranchMove(worktree: Worktree, config: Config, sessions: Sessions, { from, to, by }: Move): void {
  const { root, gitDir } = worktree;
  // Git replaces this file on every switch, so the hook and the watcher name the same move alike.
  const key = `branch-move ${gitDir} ${stampOf(statOf(join(gitDir, 'HEAD')))} ${isCommit(to) ? '' : to}`;
  if (from === to || isReported(worktree, key)) return;
  const writers = sessions.all.filter(({ id }) => sessions.holder(id) && hasContributed(sessions, id, root));
  const holders = new Set(writers.flatMap(({ id }) => sessions.holder(id)?.id ?? []));
  const affected = [...holders].filter((id) => by === undefined || !sessions.areKin(id, by));
  const mover = by === undefined ? 'a person or an unknown program' : sessionName(sessions, by);
  const what = printable(`${mover} switched ${root} from ${from ?? 'a detached HEAD'} to ${to}.`);
  if (affected.length === 0) return markReported(worktree, [key]);

  const advice =
    'What you commit there now lands on it, and files may have changed. Ask your user before you switch back.';
  for (const id of affected)
    tell(worktree, id, { key, text: `elbowroom: warning [branch-switch]: ${what}\n${advice}` });
  const names = firstFew(affected.map((id) => sessionName(sessions, id))).join(', ');
  const text = `elbowroom: note [branch-switch]: ${what}\n  At work there: ${names}`;
  postFindings(worktree, config, [key], { text, cwd: root, session: by });
}
