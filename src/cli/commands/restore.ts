import { repositoryAt, worktreeOf, worktreesOf } from '../../git/locate.ts';
import { addTo } from '../../model/lists.ts';
import { isWithin, realPath } from '../../platform/paths.ts';
import { historiesOf, type History } from '../../snapshots/history.ts';
import type { Snapshot } from '../../snapshots/store.ts';
import type { Register } from '../command.ts';
import { currentContext } from '../context.ts';
import { describeNothing } from '../restore/report.ts';
import { complain, type Options, restoreFile, type Restoring } from '../restore/restore-file.ts';
import { repositoryHolding, spellingsOf } from '../saved-paths.ts';

/** A folder stands for the files of its own worktree, and not for those of one that lies, or lay, inside it. */
const standsFor = (named: string, { path, root }: History): boolean =>
  isWithin(named, path) && !(named !== root && isWithin(named, root ?? '/') && worktreeOf(named));

function restoreFrom(restoring: Restoring, typedPaths: string[]): void {
  const { repository, from } = restoring;
  const unanswered = new Map<string, Snapshot[] | undefined>(typedPaths.map((typed) => [typed, undefined]));
  const spellings = new Map(typedPaths.map((typed) => [typed, spellingsOf(typed)]));
  const named = [...spellings.values()].flat();
  for (const history of historiesOf(repository, named)) {
    const asking = typedPaths.filter((typed) => spellings.get(typed)?.some((path) => standsFor(path, history)));
    const isFound = asking.length > 0 && restoreFile(restoring, history, named.includes(history.path));
    for (const typed of asking) {
      if (isFound) unanswered.delete(typed);
      else if (unanswered.has(typed)) unanswered.set(typed, [...(unanswered.get(typed) ?? []), ...history.damaged]);
    }
  }
  for (const [typed, damaged] of unanswered) complain(describeNothing(repository, typed, damaged, from));
}

function restoreAll(typedPaths: string[], options: Options): void {
  const byRepository = new Map<string, string[]>();
  for (const typed of typedPaths) addTo(byRepository, repositoryHolding(typed).commonDir, typed);
  for (const [commonDir, paths] of byRepository) {
    const repository = repositoryAt(commonDir);
    const here = worktreeOf(realPath('.'));
    const worktree = here?.commonDir === commonDir ? here : worktreesOf(repository)[0];
    restoreFrom({ ...options, repository, context: currentContext('restore', worktree?.root) }, paths);
  }
}

export const restore: Register = (program) => {
  program
    .command('restore')
    .description('bring back the last lost version of files, saving what it replaces')
    .argument('<path...>', 'files, or folders for all that was lost in them')
    .option('--from <id>', 'use this snapshot instead')
    .option('--force', 'replace the file where it would be merged, or cannot be')
    .action(restoreAll);
};
