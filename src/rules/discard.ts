import { shellCommand } from '../model/text.ts';
import { addWorktree, ask, git, whollyOwn } from './remedies.ts';
import type { Rule, Situation } from './rule.ts';
import { aboutChanges } from './stakes.ts';

/** The same command, for files that are wholly the caller's. */
function forOwnFiles(situation: Situation): string | undefined {
  const { discards } = situation.footprint;
  const own = whollyOwn(situation, discards?.files.map(({ path }) => path) ?? []);
  // One untracked path fails a whole `git restore`.
  const tracked = own.filter((path) => !situation.setting.isUntracked(path));
  if (!discards || own.length === 0) return undefined;
  if (discards.how === 'remove') return shellCommand(['rm', '-f', '--', ...own]);
  if (discards.how === 'clean') return git(situation, ['clean', '-f'], own);
  if (discards.how === 'stash')
    return git(situation, ['stash', 'push', ...(tracked.length < own.length ? ['-u'] : [])], own);
  if (tracked.length === 0 || discards.how === 'abort') return undefined;
  if (discards.how === 'git-rm') return git(situation, ['rm', '-f'], tracked);
  const source = discards.source ? [`--source=${discards.source}`] : [];
  return git(
    situation,
    ['restore', ...source, ...(discards.how === 'reset' ? ['--staged', '--worktree'] : [])],
    tracked,
  );
}

/** A reset, restore, clean, stash, abort or `rm` that takes a peer's changes off the disk. */
export const discard: Rule = (situation) => {
  const lost = situation.discarded().filter(({ owners }) => situation.peersAmong(owners).length > 0);
  if (lost.length === 0) return undefined;
  const about = aboutChanges(situation, lost);
  const how = situation.footprint.discards?.how;
  const destroys = how !== 'stash' && how !== 'autostash';
  const summary = `this ${destroys ? 'destroys' : 'takes off the disk'} work that another session has not finished.`;
  if (how === 'autostash') return { ...about, summary, next: addWorktree(situation) };
  const command = forOwnFiles(situation);
  const next = command
    ? { advice: 'Do it for the files that are wholly yours:', commands: [command] }
    : ask(situation, about.atStake, 'None of these files is wholly yours. Undo your own lines by editing, or ask:');
  return { ...about, summary, next, destroys };
};
