// Answers the rules' questions about one footprint, from ownership, the journal and git.
import { relative } from 'node:path';
import picomatch from 'picomatch';
import { branchesWith } from '../git/history.ts';
import { type Claim, listClaims } from '../journal/claims.ts';
import type { Change } from '../model/change.ts';
import type { CommitRef, Footprint } from '../model/footprint.ts';
import type { Intent } from '../model/intent.ts';
import type { SessionId } from '../model/session.ts';
import { authorsOf, startersOf } from '../ownership/authors.ts';
import { findUndoings } from '../ownership/undoings.ts';
import { changesIn, changesLostIn } from '../ownership/versions.ts';
import { once } from '../platform/lazy.ts';
import { isWithin } from '../platform/paths.ts';
import type { Situation } from '../rules/rule.ts';
import { callersOf, relationsOf } from '../sessions/caller/relations.ts';
import type { Context } from './context.ts';
import { contributorsTo, lockHolders, occupantsOf } from './occupancy.ts';
import { settingOf } from './offer-facts.ts';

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

function unread({ sessions, caller }: Context, changes: Change[]): Change[] {
  const callers = callersOf(caller);
  const lastReads = new Map<string, number>();
  for (const path of new Set(changes.map((change) => change.path))) {
    const since = changes.reduce(
      (first, change) => (change.path === path ? Math.min(first, change.at) : first),
      Infinity,
    );
    const reads = sessions
      .touches(path, since)
      .filter(
        (touch) =>
          touch.kind === 'read' || (touch.kind === 'command' && touch.endedAt && touch.effects.reads.includes(path)),
      )
      .filter(({ session }) => callers.includes(session));
    lastReads.set(path, Math.max(0, ...reads.map(({ at, endedAt }) => endedAt ?? at)));
  }
  // Whoever rewrote a line last has seen it.
  return changes.filter(
    ({ path, at, owners }) => (lastReads.get(path) ?? 0) < at && !callers.includes(owners.at(-1) ?? ''),
  );
}

export function situationsOf(context: Context, footprints: Footprint[], intents: Intent[]): Situation[] {
  const { sessions, ownership, caller } = context;
  const relations = relationsOf(sessions, caller);
  return footprints.map((footprint) => {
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
    const isPeer = (id: SessionId): boolean => relations.isForeign([id]);
    return {
      ...relations,
      footprint,
      taken: once(() => changesIn(ownership, worktree, takes?.files ?? [])),
      discarded: once(() => changesLostIn(ownership, worktree, discards?.files ?? [])),
      overwrittenUnread: once(() => unread(context, changesLostIn(ownership, worktree, blind ?? []))),
      undoings: once(() =>
        worktree && takes ? findUndoings({ sessions, ownership, relations }, worktree, takes.files) : [],
      ),
      authorsOf: authorsOfCommit,
      staysElsewhere: (commit) =>
        worktree !== undefined &&
        !authorsOfCommit(commit).some((id) => sessions.worksIn(id, worktree.root)) &&
        branchesWith(worktree, commit.hash).length > 1,
      starters: once(() => (worktree && joins ? startersOf(sessions, worktree, joins) : [])),
      occupantsOf: (root) => occupantsOf(context, root),
      contributors: once(() => (worktree ? contributorsTo(context, worktree, isPeer) : [])),
      lockHolders: once(() => (removesLock ? lockHolders(context, removesLock) : [])),
      claimsOn: (path) =>
        claims().filter((claim) => sessions.holder(claim.session)?.id === claim.session && covers(claim, path)),
      changesOf: (path) => ownership.of(path).changes,
      setting: settingOf(context, relations, footprint, footprints),
    };
  });
}
