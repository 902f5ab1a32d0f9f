import type { Config } from '../config/config.ts';
import { DAY } from '../files/expiry.ts';
import { worktreeOf } from '../git/locate.ts';
import { watcherState } from '../journal/watcher-state.ts';
import { tell } from '../messages/inbox.ts';
import type { Disappearance } from '../model/change.ts';
import type { SessionId } from '../model/session.ts';
import type { Repository, Worktree } from '../model/worktree.ts';
import { checkDeadline } from '../platform/deadline.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { markDestroyed, snapshotHolding } from '../snapshots/store.ts';
import { type Loss, lossNote, lossWarning } from '../wording/losses.ts';
import { loansIn } from './borrowed.ts';
import { groupKey, isReported, markReported, postFindings } from './findings.ts';

type Files = { path: string; disappearances: Disappearance[] }[];

/** Lines that are back within this time were not lost. */
export const GRACE = 450;

const keyOfLoss = ({ path, owners, lastSeenAt }: Disappearance): string =>
  JSON.stringify(['loss', path, owners, lastSeenAt]);

/** Whether the session that removed the lines knew them: it quoted them in an edit, or had read them first. */
function wasDeliberate(sessions: Sessions, { path, owners, by, lastSeenAt, at }: Disappearance): boolean {
  const touches = sessions.touches(path, at - DAY).filter((touch) => touch.at <= at);
  const theirs = touches.filter((touch) => touch.session === by && (touch.endedAt ?? at) >= lastSeenAt);
  const act = theirs.findLast((touch) => touch.kind !== 'read');
  if (!act) return false;
  const isEdit = act.kind === 'edit';
  if (isEdit && act.change.kind === 'replace') return true;
  const rewrites = isEdit
    ? act.change.kind === 'write'
    : act.effects.git.length === 0 && act.effects.targets.every(({ how }) => how !== 'remove');
  const written = touches.findLast((touch) => owners.includes(touch.session) && touch.kind !== 'read');
  const reads = (touch: (typeof touches)[number]): boolean =>
    touch.kind === 'read' || (touch.kind === 'command' && touch.effects.reads.includes(path));
  const hasRead = touches.some(
    (touch) => touch.session === by && reads(touch) && touch.at >= (written?.at ?? 0) && touch.at <= act.at,
  );
  return rewrites && hasRead;
}

/** The owners for whom it is a loss. */
function losersOf(sessions: Sessions, gone: Disappearance): SessionId[] {
  const doers = [gone.by, gone.stashedBy].flatMap((doer) => doer ?? []);
  const isOwnDoing = (owner: SessionId): boolean =>
    doers.some((doer) => sessions.areKin(owner, doer) || sessions.holder(owner)?.id === doer);
  const losers = gone.owners.filter((owner) => !isOwnDoing(owner));
  return losers.length > 0 && gone.by && wasDeliberate(sessions, gone) ? [] : losers;
}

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
    const losers = losersOf(sessions, gone);
    const snapshot = losers.length > 0 ? snapshotHolding(repository, gone) : undefined;
    if (snapshot) markDestroyed(repository, snapshot, gone);
    const holders = [...new Set(losers.flatMap((owner) => sessions.holder(owner)?.id ?? []))];
    if (holders.length > 0) losses.push({ ...gone, holders, snapshot: snapshot?.id });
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
  postFindings(repository, config, losses.map(keyOfLoss), { text: lossNote(sessions, cwd, losses), cwd });
}
