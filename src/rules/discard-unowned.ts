import type { Rule } from './rule.ts';
import { stakesOfChanges } from './stakes.ts';

/** A git command that destroys changes which no live session wrote: probably a person's. */
export const discardUnowned: Rule = (situation) => {
  const { footprint, discarded, isOwn, peersAmong, starters } = situation;
  const how = footprint.discards?.how;
  if (footprint.intent.kind !== 'git' || how === 'stash' || how === 'autostash') return undefined;
  // What an abort undoes is the operation's own doing.
  if (how === 'abort' && isOwn(starters())) return undefined;
  const lost = discarded().filter(({ owners }) => !isOwn(owners) && peersAmong(owners).length === 0);
  if (lost.length === 0) return undefined;
  return {
    summary: "this destroys changes that are not yours. They may be your user's.",
    atStake: stakesOfChanges(situation, lost),
    next: { advice: '', commands: [] },
    asksOnly: true,
    destroys: true,
  };
};
