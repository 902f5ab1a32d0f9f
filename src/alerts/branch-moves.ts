import { join } from 'node:path';
import type { Config } from '../config/config.ts';
import { keyOf } from '../files/key.ts';
import { readRecord, writeRecord } from '../files/records.ts';
import { attempt } from '../files/write.ts';
import { postAdvisory } from '../messages/advisories.ts';
import { tell } from '../messages/inbox.ts';
import type { Worktree } from '../model/worktree.ts';
import { hasContributed } from '../sessions/contributions.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { type BranchSwitch, switchNote, switchWarning } from '../wording/alerts.ts';

/** Several hooks and the watcher see one switch, some before git rewrites HEAD and some after, but all within this time. */
const SAME_SWITCH_WITHIN = 60_000;

const lastSwitchFile = ({ stateDir, gitDir }: Worktree): string => join(stateDir, 'switches', `${keyOf(gitDir)}.json`);

/** Tells the sessions that have written or committed in a worktree, idle ones too, that its branch was switched. */
export function reportBranchMove(worktree: Worktree, config: Config, sessions: Sessions, move: BranchSwitch): void {
  const { root } = worktree;
  const { from, to, by } = move;
  const at = Date.now();
  // Each of them spells a commit differently.
  const branch = /^[0-9a-f]{7,}$/.test(to) ? '' : to;
  const last = readRecord<{ branch: string; at: number }>(lastSwitchFile(worktree));
  if (from === to || (last?.branch === branch && at - last.at < SAME_SWITCH_WITHIN)) return;

  const writers = sessions.all.filter(({ id }) => sessions.holder(id) && hasContributed(sessions, id, root, 0, from));
  const holders = new Set(writers.flatMap(({ id }) => sessions.holder(id)?.id ?? []));
  const affected = [...holders].filter((id) => by === undefined || !sessions.areKin(id, by));
  // Two that report at the same moment have read the same record, and so arrive at the same key.
  const key = `branch-move ${root} ${branch} ${last?.at}`;
  for (const id of affected) tell(worktree, id, { key, text: switchWarning(sessions, root, move) });
  if (affected.length > 0)
    postAdvisory(worktree, config, { key, text: switchNote(sessions, root, move, affected), cwd: root, session: by });
  attempt(() => writeRecord(lastSwitchFile(worktree), { branch, at }));
}
