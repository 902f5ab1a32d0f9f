import type { Change } from '../model/change.ts';
import { type Finding } from '../model/finding.ts';
import type { CommitRef, StashEntry } from '../model/footprint.ts';
import type { SessionId } from '../model/session.ts';
import { quoted } from '../model/text.ts';
import type { Stake } from '../model/verdict.ts';
import { shortPath } from '../platform/paths.ts';
import type { Facts, Found } from './rule.ts';

const MOST_RANGES = 4;

/** Such as `3,7-9`. Removed lines count only where nothing was added. */
function lineRanges(changes: Change[]): string {
  const added = changes.filter(({ kind }) => kind === 'added');
  const ranges: [number, number][] = [];
  for (const { line } of added.length > 0 ? added : changes.filter(({ kind }) => kind === 'removed')) {
    const last = ranges.at(-1);
    if (last && line <= last[1] + 1) last[1] = line;
    else ranges.push([line, line]);
  }
  const shown = ranges.slice(0, MOST_RANGES).map(([from, to]) => (from === to ? `${from}` : `${from}-${to}`));
  return shown.join() + (ranges.length > MOST_RANGES ? ',…' : '');
}

export function describeLines(path: string, changes: Change[]): string {
  const ranges = lineRanges(changes);
  return `${path}${ranges && `:${ranges}`}${changes.every(({ kind }) => kind === 'removed') ? ' (removed)' : ''}`;
}

/** One row for each file and set of owners. Unless told otherwise, a row names the peers among them. */
export function stakesOfChanges(facts: Facts, changes: Change[], named = facts.peersAmong): Stake[] {
  const rows = new Map<string, { path: string; owners: SessionId[]; changes: Change[] }>();
  for (const change of changes) {
    const owners = named(change.owners);
    const key = `${change.path}\0${owners.join()}`;
    const row = rows.get(key) ?? { path: change.path, owners, changes: [] };
    row.changes.push(change);
    rows.set(key, row);
  }
  return [...rows.values()].map(({ path, owners, changes: own }) => ({
    what: describeLines(shortPath(facts.footprint.worktree?.root, path), own),
    path,
    owners,
    at: own.reduce((latest, { at }) => Math.max(latest, at), 0) || undefined,
  }));
}

/** On timing alone, a rule asks to confirm and does not block. */
export function aboutChanges(
  facts: Facts,
  { changes, unexamined }: Found,
): Pick<Finding, 'atStake' | 'asksOnly' | 'unexamined'> {
  return {
    atStake: stakesOfChanges(facts, changes),
    unexamined,
    asksOnly: changes.every(({ evidence }) => evidence === 'timing'),
  };
}

export const describeCommit = ({ hash, subject }: CommitRef): string => `${hash.slice(0, 7)} ${quoted(subject, 72)}`;

export const describeStashEntry = (entry: StashEntry): string => `stash@{${entry.position}} ${describeCommit(entry)}`;
