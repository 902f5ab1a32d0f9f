import { shortPath } from '../platform/paths.ts';
import { git } from './offers/commands.ts';
import { commitOwnLines } from './offers/commit.ts';
import type { Rule } from './rule.ts';
import { describeCommit } from './stakes.ts';

/** A commit that undoes another session's recent commit, in lines that the committer did not change. */
export const staleBase: Rule = (facts) => {
  const { footprint, undoings } = facts;
  if (footprint.takes?.how !== 'commit' || undoings().length === 0) return undefined;
  const paths = [...new Set(undoings().map(({ path }) => path))];
  return {
    harm: { kind: 'commits-stale' },
    atStake: undoings().map(({ path, commit, authors }) => ({
      what: `${shortPath(footprint.worktree?.root, path)} from ${describeCommit(commit)}`,
      path,
      owners: authors,
    })),
    offers: () => [
      commitOwnLines(facts, 'commit-changed') ?? {
        kind: 'refresh-index',
        commands: [git(facts, ['reset', '-q'], paths)],
      },
    ],
  };
};
