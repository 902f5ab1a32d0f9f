import { shortPath } from '../platform/paths.ts';
import { commitOwnLines, git } from './remedies.ts';
import type { Rule } from './rule.ts';
import { describeCommit } from './stakes.ts';

/** A commit that undoes another session's recent commit, in lines that the committer did not change. */
export const staleBase: Rule = (situation) => {
  const { footprint, undoings } = situation;
  if (footprint.takes?.how !== 'commit' || undoings().length === 0) return undefined;
  const paths = [...new Set(undoings().map(({ path }) => path))];
  return {
    summary: "this commit undoes another session's commit, because your index or files are older than HEAD.",
    atStake: undoings().map(({ path, commit, authors }) => ({
      what: `${shortPath(footprint.worktree?.root, path)} from ${describeCommit(commit)}`,
      path,
      owners: authors,
    })),
    next: commitOwnLines(situation, 'Commit only what was changed:') ?? {
      advice: 'You have nothing else to commit. Bring the index up to date:',
      commands: [git(situation, ['reset', '-q'], paths)],
    },
  };
};
