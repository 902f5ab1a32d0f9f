import type { Disappearance } from '../model/change.ts';
import { clip } from '../model/text.ts';
import type { Departed } from '../model/weave.ts';
import type { Repository } from '../model/worktree.ts';
import { isStandIn, isTrivial, lineKey, linesOfText } from '../ownership/weave/lines.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { contentOf, folderOf, markDestroyed, type Snapshot, snapshotsHolding } from '../snapshots/store.ts';
import type { Loss } from '../wording/losses.ts';
import { hookRunnerOf } from './hook-runner.ts';
import { losersOf } from './loss-judge.ts';

/** How much of the lines that went a snapshot has. Some may have been written, and destroyed, since it was taken. */
function shareIn(repository: Repository, snapshot: Snapshot, lines: string[]): 'all' | 'some' | 'none' {
  const text = contentOf(folderOf(repository, snapshot.path), snapshot)?.bytes.toString();
  if (text === undefined) return 'none';
  const saved = new Set(linesOfText(text).map(lineKey));
  const telling = lines.filter((line) => !isStandIn(line) && !isTrivial(line));
  const count = telling.filter((line) => saved.has(lineKey(line))).length;
  return count === telling.length ? 'all' : count > 0 ? 'some' : 'none';
}

/** Marks the snapshot that holds the lines, if losing them was a loss to anybody. */
export function recordLoss(
  repository: Repository,
  sessions: Sessions,
  gone: Disappearance,
  departed: Departed[],
): Loss | undefined {
  const losers = losersOf(sessions, gone);
  if (losers.length === 0) return undefined;
  // This only names a session, and excuses nothing: nobody means their own hooks to erase their work.
  const during = gone.by ? undefined : hookRunnerOf(sessions, gone.path);
  const lines = departed
    .filter(
      ({ lost, lastSeenAt, removed, mark }) =>
        lost && lastSeenAt === gone.lastSeenAt && !removed && mark.owners.join() === gone.owners.join(),
    )
    .map(({ text }) => text);
  // The newest may have been read just after the lines went, and still carry their owners.
  const snapshot = snapshotsHolding(repository, gone).find((one) => shareIn(repository, one, lines) !== 'none');
  const culprit = during && { by: during.session, command: clip(during.text, 500) };
  if (snapshot) markDestroyed(repository, snapshot, { ...gone, ...culprit, losers });
  const holders = [...new Set(losers.flatMap((owner) => sessions.holder(owner)?.id ?? []))];
  const isPartlySaved = snapshot !== undefined && shareIn(repository, snapshot, lines) === 'some';
  return { ...gone, holders, during, snapshot: snapshot?.id, isPartlySaved };
}
