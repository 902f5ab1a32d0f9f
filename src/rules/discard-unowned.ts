// Work that is neither the caller's nor a peer's. The user may well have asked for it to go, so this rule only asks.
import type { Change } from '../model/change.ts';
import type { Finding } from '../model/finding.ts';
import { useOwnEntry } from './foreign-stash.ts';
import { readFirst } from './offers/read.ts';
import type { Facts, Rule } from './rule.ts';
import { describeCommit, describeStashEntry, stakesOfChanges } from './stakes.ts';

/** What leaves the disk for good. An abort of the caller's own operation only undoes what that operation did. */
function destroyed({ footprint, discarded, isOwn, starters }: Facts): Change[] {
  const how = footprint.discards?.how;
  return how === 'stash' || how === 'autostash' || (how === 'abort' && isOwn(starters())) ? [] : discarded();
}

const isNobodys = ({ isOwn, peersAmong }: Facts, authors: string[]): boolean =>
  !isOwn(authors) && peersAmong(authors).length === 0;

/** Its unpushed commits, its stash and its snapshots go too, so even a clean checkout is asked about. */
function checkoutItself(facts: Facts): Finding | undefined {
  const { footprint, discarded } = facts;
  if (!footprint.removesCheckout) return undefined;
  const files = stakesOfChanges(facts, discarded(), (owners) => owners);
  return { harm: { kind: 'removes-checkout' }, atStake: [{ what: footprint.removesCheckout, owners: [] }, ...files] };
}

function ancestorsWork(facts: Facts): Finding | undefined {
  const { footprint, ancestorsAmong, authorsOf, staysElsewhere, overwritten, unseen } = facts;
  const isAncestors = ({ owners }: Change): boolean => ancestorsAmong(owners).length > 0;
  const changes = [...destroyed(facts).filter(isAncestors), ...unseen(overwritten().filter(isAncestors))];
  // An amend keeps all that the commit held.
  const dropped = footprint.drops?.how === 'amend' ? [] : (footprint.drops?.commits ?? []);
  const commits = dropped
    .filter((commit) => ancestorsAmong(authorsOf(commit)).length > 0 && !staysElsewhere(commit))
    .map((commit) => ({ what: describeCommit(commit), owners: ancestorsAmong(authorsOf(commit)) }));
  const atStake = [...stakesOfChanges(facts, changes, ancestorsAmong), ...commits];
  return atStake.length > 0 ? { harm: { kind: 'destroys-ancestors' }, atStake } : undefined;
}

function unownedWork(facts: Facts): Finding | undefined {
  if (facts.footprint.intent.kind !== 'git') return undefined;
  const lost = destroyed(facts).filter(({ owners, byPerson }) => byPerson || isNobodys(facts, owners));
  return lost.length > 0 ? { harm: { kind: 'destroys-unowned' }, atStake: stakesOfChanges(facts, lost) } : undefined;
}

/** Without git, only a person's work counts: agents remove and rewrite their tools' output all day. */
function personsUnseenWork(facts: Facts): Finding | undefined {
  const lost = facts.unseen([...destroyed(facts), ...facts.overwritten()].filter(({ byPerson }) => byPerson));
  if (lost.length === 0) return undefined;
  const offers = facts.footprint.overwrites && (() => [readFirst(facts, lost)]);
  return { harm: { kind: 'destroys-unseen' }, atStake: stakesOfChanges(facts, lost), offers };
}

function nobodysStash(facts: Facts): Finding | undefined {
  const { stash } = facts.footprint;
  const entries = stash?.how === 'apply' ? [] : (stash?.entries ?? []);
  const atStake = entries
    .filter((entry) => isNobodys(facts, facts.authorsOf(entry)))
    .map((entry) => ({ what: describeStashEntry(entry), owners: [] }));
  if (atStake.length === 0) return undefined;
  const deletes = stash?.how === 'drop' || stash?.how === 'clear';
  return { harm: { kind: 'uses-unowned-stash' }, atStake, offers: () => [useOwnEntry(facts, deletes) ?? []].flat() };
}

export const discardUnowned: Rule = (facts) => {
  const finding =
    checkoutItself(facts) ??
    ancestorsWork(facts) ??
    unownedWork(facts) ??
    personsUnseenWork(facts) ??
    nobodysStash(facts);
  return finding && { ...finding, asksOnly: true, destroys: true };
};
