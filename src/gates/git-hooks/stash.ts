import { relative } from 'node:path';
import type { Answer } from '../../engine/request.ts';
import { footprintsOf } from '../../footprint/footprints.ts';
import { changedBetween, describeCommits } from '../../git/history.ts';
import { authorOf, recordAuthor } from '../../journal/authors.ts';
import type { Footprint } from '../../model/footprint.ts';
import { asAuthor, type Hook, PASSED } from './hook.ts';

/** Where the arguments are not known, the new entry tells which files it takes. */
function footprintsOfEntry(hook: Hook, entry: string): Footprint[] {
  const { worktree, intent } = hook;
  const [head, index, untracked] = describeCommits(worktree, [entry])[0]?.parents ?? [];
  // An entry made for some paths records what is staged elsewhere too, but leaves that on the disk.
  const tracked = changedBetween(worktree, hook.hasArgument('-- ') ? index : head, entry);
  const files = [...tracked, ...(untracked ? changedBetween(worktree, undefined, untracked) : [])];
  const paths = files.map(({ path }) => `:(top,literal)${relative(worktree.root, path)}`);
  const args = ['stash', 'push', '-u', '--', ...paths];
  return paths.length > 0 ? footprintsOf([{ ...intent, args, openEnded: false }]) : [];
}

export function onStash(hook: Hook, entry: string): Answer {
  const { worktree, subcommand, isWhole, text } = hook;
  // lint-staged and a failed autostash `store` an entry that takes nothing off the disk.
  const pushes = subcommand === 'stash' && !/ stash (store|drop|pop|branch)( |$)/.test(text);
  const footprints = (): Footprint[] => (isWhole ? hook.footprints() : footprintsOfEntry(hook, entry));
  const answer = pushes ? hook.check('reference-transaction', footprints()) : PASSED;
  if (!answer.refused && !authorOf(worktree, entry)) recordAuthor(worktree, entry, asAuthor(hook.context()));
  return answer;
}
