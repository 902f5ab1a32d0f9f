import { addTakeover } from '../../journal/claims.ts';
import { tell } from '../../messages/inbox.ts';
import type { Session, SessionId } from '../../model/session.ts';
import { heldBy } from '../../ownership/handovers.ts';
import type { WovenFile } from '../../ownership/ownership.ts';
import { isWithin, realEntry } from '../../platform/paths.ts';
import { Viewer } from '../../queries/viewer.ts';
import { sessionName } from '../../wording/names.ts';
import * as words from '../../wording/take.ts';
import { currentWorktree, type Register } from '../command.ts';
import { currentContext } from '../context.ts';
import { print } from '../output.ts';

/** The idle peer that answers for the named session's work. */
function idleOwner({ sessions }: Viewer, named: Session, taker: Session): Session {
  const owner = sessions.holder(named.id);
  if (!owner) throw words.ownerHasEnded(sessionName(sessions, named.id));
  const name = sessionName(sessions, owner.id);
  if (sessions.areKin(owner.id, taker.id)) throw words.alreadyOwn(name);
  if (owner.status === 'busy') throw words.ownerIsBusy(name, sessions.shortId(owner.id));
  return owner;
}

/** A line that a third session rewrote last stays that session's to commit. */
function countTaken({ path, changes }: WovenFile, authors: SessionId[], taker: SessionId): words.TakenFile {
  const taken = changes.filter(
    ({ owners, writer = taker, takenBy = [] }) =>
      owners.some((id) => authors.includes(id)) &&
      [writer, ...takenBy].some((id) => id === taker || authors.includes(id)),
  );
  return { path, changes: taken.length };
}

function run(name: string, paths: string[], { dryRun }: { dryRun?: boolean }): void {
  const worktree = currentWorktree();
  const context = currentContext('take');
  const { sessions, ownership } = context;
  const viewer = new Viewer({ ...context, cwd: process.cwd() });
  const [named, taker] = [viewer.resolve(name), viewer.me];
  if (!taker) throw viewer.isPerson ? words.takerIsPerson(sessions.shortId(named.id)) : words.takerIsUnknown();
  const owner = idleOwner(viewer, named, taker);
  const ownerName = sessionName(sessions, owner.id);

  const authors = heldBy(sessions, owner.id);
  const places = paths.length > 0 ? paths.map((path) => realEntry(path)) : [worktree.root];
  const files = ownership
    .inWorktree(worktree)
    .filter(({ path }) => places.some((place) => isWithin(place, path)))
    .map((file) => countTaken(file, authors, taker.id))
    .filter(({ changes }) => changes > 0);
  if (files.length === 0) throw words.nothingToTake(ownerName, paths);
  if (dryRun) return print(words.takePreview(ownerName, worktree.root, files));

  const taken = files.map(({ path }) => path);
  addTakeover(worktree, { taken: authors, by: taker.id, paths: taken });
  // Taking the same files again before the owner has been back tells it nothing new.
  const key = JSON.stringify(['take', taker.id, owner.lastActiveAt, taken]);
  tell(worktree, owner.id, { key, text: words.takenNote(sessionName(sessions, taker.id), worktree.root, files) });
  print(words.takenReport(ownerName, worktree.root, files));
}

export const take: Register = (program) => {
  program
    .command('take')
    .description("share an idle session's uncommitted lines, so that you may commit them")
    .argument('<session>', 'its id, or a unique start of it')
    .argument('[path...]', 'only in these files and folders')
    .option('--dry-run', 'show what would be taken')
    .action(run);
};
