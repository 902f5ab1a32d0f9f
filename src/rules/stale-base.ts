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
  // Taking a file whole from an older version can be just what the user wants.
  const isDeliberate = undoings().every(({ isTakenWhole }) => isTakenWhole);
  return {
    harm: { kind: isDeliberate ? 'commits-old-version' : 'commits-stale' },
    asksOnly: isDeliberate,
    atStake: undoings().map(({ path, commit, authors }) => ({
      what: `${shortPath(footprint.worktree?.root, path)} from ${describeCommit(commit)}`,
      path,
      owners: authors,
    })),
    offers() {
      const own = commitOwnLines(facts, 'commit-changed');
      if (own) return [own];
      return isDeliberate ? [] : [{ kind: 'refresh-index', commands: [git(facts, ['reset', '-q'], paths)] }];
    },
  };
};
