// Answers the rules' questions about one footprint, from ownership, the journal and git.
import { relative } from 'node:path';
import picomatch from 'picomatch';
import { branchesWith } from '../git/history.ts';
import { type Claim, listClaims } from '../journal/claims.ts';
import { type Change } from '../model/change.ts';
import type { CommitRef, Footprint, FileVersion } from '../model/footprint.ts';
import type { SessionId } from '../model/session.ts';
import { type RuleName } from '../model/verdict.ts';
import { authorsOf, startersOf } from '../ownership/authors.ts';
import { findUndoings } from '../ownership/undoings.ts';
import { changesIn, changesLostIn } from '../ownership/versions.ts';
import { once } from '../platform/lazy.ts';
import { isWithin } from '../platform/paths.ts';
import type { Facts, Found } from '../rules/rule.ts';
import { callersOf, relationsOf } from '../sessions/caller/relations.ts';
import { type Command } from './blocked-steps.ts';
import { findEnough, latestFirst, type Search } from './bounded.ts';
import type { Context } from './context.ts';
import { branchHolders, lockHolders, occupantsOf } from './occupancy.ts';
import { offerFactsOf } from './offer-facts.ts';
import { unseenAmong } from './seen.ts';

function covers({ root, globs }: Claim, path: string): boolean {
  if (!isWithin(root, path)) return false;
  const name = relative(root, path);
  // Removing a folder removes what is claimed below it.
  const overlaps = (glob: string): boolean => isWithin(glob, name) || isWithin(name, picomatch.scan(glob).base);
  return (
    globs.some(overlaps) ||
    picomatch.isMatch(
      name,
      globs.flatMap((glob) => [glob, `${glob}/**`]),
      { dot: true },
    )
  );
}

/** `rm a b` is one removal, so that its offer can name the caller's own among them. */
function joinRemovals(footprints: Footprint[]): Footprint[] {
  const joined: Footprint[] = [];
  for (const next of footprints) {
    const last = joined.at(-1);
    const isPlain = !next.removesWorktrees && !next.removesLock && !next.overwrites;
    if (
      last?.discards?.how === 'remove' &&
      next.discards?.how === 'remove' &&
      isPlain &&
      last.worktree?.root === next.worktree?.root
    ) {
      const discards = { ...last.discards, files: last.discards.files.concat(next.discards.files) };
      joined[joined.length - 1] = { ...last, discards, writes: (last.writes ?? []).concat(next.writes ?? []) };
    } else joined.push(next);
  }
  return joined;
}

function ancestorsAmong({ sessions, caller }: Context, authors: SessionId[]): SessionId[] {
  const callers = callersOf(caller);
  const holderOf = (id: SessionId | undefined): SessionId[] => [sessions.holder(id ?? '')?.id ?? []].flat();
  const ancestors = new Set(callers.flatMap((id) => holderOf(sessions.get(id)?.parent)));
  for (const id of ancestors) for (const parent of holderOf(sessions.get(id)?.parent)) ancestors.add(parent);
  const holders = authors.flatMap(holderOf);
  return holders.some((id) => callers.includes(id)) ? [] : [...new Set(holders.filter((id) => ancestors.has(id)))];
}

interface Judged extends Command {
  /** False for the shim and git's hooks, which see one git command out of whatever the caller typed. */
  isWholeCommand: boolean;
  /** Whether a match of that rule is a block, so that ten rows of it are enough. */
  mayStopEarly(rule: RuleName): boolean;
}

export function factsOf(context: Context, { intents, footprints, isWholeCommand, mayStopEarly }: Judged): Facts[] {
  const { sessions, ownership, caller } = context;
  const relations = relationsOf(sessions, caller);
  const command = isWholeCommand ? { intents, footprints } : undefined;
  const peers = relations.peersAmong(sessions.all.map(({ id }) => id));
  const gitCalls = intents.filter((intent) => intent.kind === 'git');
  // Two writers of a file that is owned whole share no line: each has its own, which `elbowroom commit` can tell apart.
  const isPeersToCommit = ({ path, owners, takenBy = [] }: Change): boolean =>
    ownership.of(path).isFiltered
      ? relations.peersAmong(owners).length > 0 && !relations.isOwn(takenBy)
      : relations.isForeign(owners);
  return joinRemovals(footprints).map((footprint) => {
    const { worktree, takes, discards, overwrites, drops, stash, joins, removesLock } = footprint;
    const hashes = [...(drops?.commits ?? []), ...(stash?.list ?? [])].map(({ hash }) => hash);
    const authors = once(() => (worktree ? authorsOf(sessions, worktree, hashes) : undefined));
    const authorsOfCommit = ({ hash }: CommitRef): SessionId[] => authors()?.get(hash) ?? [];
    const claims = once(() => (worktree ? listClaims(worktree) : []));
    // `sort f > t && mv t f` makes the new text from the old.
    const readFirst = intents
      .slice(0, Math.max(0, intents.indexOf(footprint.intent)))
      .flatMap((one) => (one.kind === 'read' ? one.path : []));
    const blind = overwrites?.filter(({ path, version }) => version.kind === 'text' || !readFirst.includes(path));
    const takenFrom = (files: FileVersion[] = []): Change[] => changesIn(ownership, worktree, files);
    const lostIn = (files: FileVersion[] = []): Change[] => changesLostIn(ownership, worktree, files);
    const search = (rule: RuleName, files: FileVersion[] = [], changesOf: Search['changesOf']): Found => {
      const order = latestFirst(context, peers, worktree?.root, peers.length > 0 ? files.map(({ path }) => path) : []);
      return findEnough(context, { files, order, changesOf, mayStop: mayStopEarly(rule) });
    };

    return {
      ...relations,
      footprint,
      peersTaken: () => search('sweep', takes?.files, (files) => takenFrom(files).filter(isPeersToCommit)),
      peersDiscarded: () =>
        search('discard', discards?.files, (files) =>
          lostIn(files).filter(({ owners }) => relations.peersAmong(owners).length > 0),
        ),
      taken: once(() => takenFrom(takes?.files)),
      discarded: once(() => lostIn(discards?.files)),
      overwritten: once(() => lostIn(blind)),
      unseen: (changes) => unseenAmong(context, changes),
      undoings: once(() =>
        worktree && takes ? findUndoings({ sessions, ownership, relations }, worktree, takes.files, gitCalls) : [],
      ),
      ancestorsAmong: (owners) => ancestorsAmong(context, owners),
      authorsOf: authorsOfCommit,
      staysElsewhere: (commit) =>
        worktree !== undefined &&
        !authorsOfCommit(commit).some((id) => sessions.worksIn(id, worktree.root)) &&
        branchesWith(worktree, commit.hash).length > 1,
      starters: once(() => (worktree && joins ? startersOf(sessions, worktree, joins) : [])),
      occupantsOf: (root) => occupantsOf(context, root),
      branchHolders: once(() => (worktree ? branchHolders(context, worktree, relations) : [])),
      lockHolders: once(() => (removesLock ? lockHolders(context, removesLock) : [])),
      claimsOn: (path) =>
        claims().filter((claim) => sessions.holder(claim.session)?.id === claim.session && covers(claim, path)),
      forOffers: offerFactsOf(context, relations, footprint, command),
    };
  });
}
