// The offers for a command that takes changes off the disk: the same deed, on the caller's own lines or files.
import type { CommandOffer } from '../../model/finding.ts';
import type { Footprint } from '../../model/footprint.ts';
import { shellCommand } from '../../model/text.ts';
import type { Facts } from '../rule.ts';
import { elbowroom, git, MOST_PATHS, pathspecOf } from './commands.ts';

type Discards = NonNullable<Footprint['discards']>;

function forOwnFiles(facts: Facts, { how, files, source }: Discards): string | undefined {
  const own = facts.forOffers.whollyOwn(files);
  // One untracked path fails a whole `git restore`.
  const tracked = own.filter((path) => !facts.forOffers.isUntracked(path));
  if (own.length === 0) return undefined;
  if (how === 'remove') return shellCommand(['rm', '-f', '--', ...own]);
  if (how === 'clean') return git(facts, ['clean', '-f'], own);
  if (how === 'stash') return git(facts, ['stash', 'push', ...(tracked.length < own.length ? ['-u'] : [])], own);
  if (tracked.length === 0 || how === 'abort' || how === 'autostash') return undefined;
  if (how === 'git-rm') return git(facts, ['rm', '-f'], tracked);
  const flags = [...(source ? [`--source=${source}`] : []), ...(how === 'reset' ? ['--staged', '--worktree'] : [])];
  return git(facts, ['restore', ...flags], tracked);
}

/** It always names paths: `reset --hard` spares new files, and a bare `elbowroom discard` would not. */
function forOwnLines(facts: Facts, { how, files }: Discards): string | undefined {
  const paths = how === 'reset' || how === 'restore' ? facts.forOffers.discardable(files).slice(0, MOST_PATHS) : [];
  return paths.length > 0 ? elbowroom(facts, ['discard', ...paths.map((path) => pathspecOf(facts, path))]) : undefined;
}

export function discardOwn(facts: Facts, discards: Discards): CommandOffer | undefined {
  const { source = 'HEAD' } = discards;
  const isFromHead = source === 'HEAD' || source === '@';
  // `elbowroom discard` goes back to HEAD. From another commit only whole files can be taken.
  const ownFiles = isFromHead ? undefined : forOwnFiles(facts, discards);
  const ownLines = ownFiles ? undefined : forOwnLines(facts, discards);
  if (ownLines) return { kind: 'discard', commands: [ownLines], notCarried: isFromHead ? [] : [source] };
  const command = ownFiles ?? forOwnFiles(facts, discards);
  return command ? { kind: 'own-files', commands: [command] } : undefined;
}
