import { ask } from './offers/commands.ts';
import { commitOwnLines, stageOwnLines, stageWholeFiles, takeOver } from './offers/commit.ts';
import type { Rule } from './rule.ts';
import { aboutChanges } from './stakes.ts';

/** A commit or `git add` that would take lines a peer is still working on. */
export const sweep: Rule = (facts) => {
  const taken = facts.peersTaken();
  if (taken.changes.length === 0) return undefined;
  const { atStake, ...grounds } = aboutChanges(facts, taken);
  return {
    harm: { kind: facts.footprint.takes?.how === 'stage' ? 'stages' : 'commits' },
    atStake,
    ...grounds,
    offers() {
      // `git commit -- <paths>` is no way on: it takes a peer's lines in a shared file too.
      const own = commitOwnLines(facts) ?? stageOwnLines(facts) ?? stageWholeFiles(facts, atStake);
      const handOff = takeOver(facts, atStake);
      return [own ?? ask('files-to-take', atStake), ...(handOff ? [handOff] : [])];
    },
  };
};
