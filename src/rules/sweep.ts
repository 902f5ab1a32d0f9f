import type { NextStep, Stake } from '../model/verdict.ts';
import { ask, commitOwnLines, git } from './remedies.ts';
import type { Rule, Situation } from './rule.ts';
import { aboutChanges } from './stakes.ts';

/** `elbowroom commit` refuses during a merge, so there the files are staged by name. */
function stageOthers(situation: Situation, atStake: Stake[]): NextStep | undefined {
  const { setting } = situation;
  const files = setting.isInOperation()
    ? setting.committable().filter((file) => atStake.every(({ path }) => path !== file))
    : [];
  if (files.length === 0) return undefined;
  return { advice: 'Stage only the other files, then commit without -a:', commands: [git(situation, ['add'], files)] };
}

/** A commit or `git add` that would take lines a peer is still working on. */
export const sweep: Rule = (situation) => {
  const taken = situation.taken().filter(({ owners }) => situation.isForeign(owners));
  if (taken.length === 0) return undefined;
  const about = aboutChanges(situation, taken);
  const verb = situation.footprint.takes?.how === 'stage' ? 'this stages' : 'this commit takes';
  return {
    ...about,
    summary: `${verb} work that another session has not finished.`,
    // `git commit -- <paths>` is no remedy: it takes a peer's lines in a shared file too.
    next:
      commitOwnLines(situation, 'Commit everything but that:') ??
      stageOthers(situation, about.atStake) ??
      ask(situation, about.atStake, 'You have nothing else to commit there. Leave it, or ask:'),
  };
};
