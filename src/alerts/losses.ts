import type { Config } from '../config/config.ts';
import { DAY } from '../files/expiry.ts';
import { attempt, uniqueName } from '../files/write.ts';
import { worktreeOf } from '../git/locate.ts';
import { watcherState } from '../journal/watcher-state.ts';
import { tell } from '../messages/inbox.ts';
import { isFirstWithKey } from '../messages/once.ts';
import type { Disappearance } from '../model/change.ts';
import type { Departed } from '../model/weave.ts';
import type { Repository, Worktree } from '../model/worktree.ts';
import { checkDeadline } from '../platform/deadline.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { type Loss, lossNote, lossWarning } from '../wording/losses.ts';
import { loansIn } from './borrowed.ts';
import { groupKey, isReported, markReported, postFindings } from './findings.ts';
import { notify } from './notify.ts';
import { recordLoss } from './record-loss.ts';

type Files = { path: string; disappearances: Disappearance[]; departed?: Departed[] }[];

/** Lines that are back within this time were not lost. */
export const GRACE = 450;

const keyOfLoss = ({ path, owners, lastSeenAt }: Disappearance): string =>
  JSON.stringify(['loss', path, owners, lastSeenAt]);

export const unreportedDisappearances = (repository: Repository, files: Files): Disappearance[] =>
  files
    .flatMap(({ disappearances }) => disappearances)
    .filter((gone) => gone.owners.length > 0 && Date.now() - gone.at < DAY && !isReported(repository, keyOfLoss(gone)));

function withoutBorrowed(disappearances: Disappearance[]): Disappearance[] {
  const loans = new Map<string, (missedAt: number) => boolean>();
  const isBorrowed = (worktree: Worktree, at: number): boolean | undefined => {
    if (!loans.has(worktree.root)) loans.set(worktree.root, loansIn(worktree));
    return loans.get(worktree.root)?.(at);
  };
  return disappearances.filter(({ path, at }) => {
    const worktree = worktreeOf(path);
    return !worktree || !isBorrowed(worktree, at);
  });
}

/** Tells each live session what it has lost, and posts one note, once. Lines that may yet come back wait for a later call. */
export function reportLosses(
  repository: Repository,
  config: Config,
  sessions: Sessions,
  files: Files,
  grace = GRACE,
): void {
  const losses: Loss[] = [];
  const harmless: Disappearance[] = [];
  // Only a watcher is sure to look again. Without one, this may be the last chance before the session's next call.
  const isSettled = ({ at }: Disappearance): boolean =>
    at + grace <= Date.now() || watcherState(repository).state !== 'running';
  for (const gone of withoutBorrowed(unreportedDisappearances(repository, files).filter(isSettled))) {
    checkDeadline();
    const loss = recordLoss(repository, sessions, gone, files.find(({ path }) => path === gone.path)?.departed ?? []);
    if (loss && loss.holders.length > 0) losses.push(loss);
    else harmless.push(gone);
  }
  markReported(repository, harmless.map(keyOfLoss));
  const [first] = losses;
  if (!first) return;

  for (const holder of new Set(losses.flatMap(({ holders }) => holders))) {
    const own = losses.filter(({ holders }) => holders.includes(holder));
    tell(repository, holder, { key: groupKey(own.map(keyOfLoss)), text: lossWarning(sessions, holder, own) });
  }
  const cwd = worktreeOf(first.path)?.root ?? repository.commonDir;
  const [keys, text] = [losses.map(keyOfLoss), lossNote(sessions, cwd, losses)];
  postFindings(repository, config, keys, { text, cwd });
  // A gate and the watcher can both get this far.
  attempt(() => isFirstWithKey(repository, `notify ${groupKey(keys)}`, uniqueName()) && notify(config, text));
}
