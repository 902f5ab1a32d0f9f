// What the own-work commands say that they did, and what they left.
import { basename } from 'node:path';
import type { SessionId } from '../model/session.ts';
import { plural, printable, shellCommand } from '../model/text.ts';
import { shortPath } from '../platform/paths.ts';
import { describeLines } from '../rules/stakes.ts';
import type { Sessions } from '../sessions/sessions.ts';
import type { Committed } from '../work/commit/commit.ts';
import type { Discarded } from '../work/discard.ts';
import type { Outcome } from '../work/draft.ts';
import type { Moved } from '../work/move.ts';
import type { Pulled } from '../work/pull/pull.ts';
import type { Remainder } from '../work/remainder.ts';
import { firstFew, sessionName } from './names.ts';

export interface Audience {
  sessions: Sessions;
  root: string;
  dryRun?: boolean;
  /** The session whose lines a person asked for. */
  named?: SessionId;
}

export type Verb = 'commit' | 'stage' | 'discard' | 'move' | 'show';

const MOST_FILES = 50;
const MOST_NAMED_IN_OFFER = 10;

export const linesText = (root: string, { path, changes }: Remainder): string =>
  describeLines(shortPath(root, path), changes);

export const ownersText = (sessions: Sessions, owners: SessionId[]): string =>
  owners.map((id) => sessionName(sessions, id)).join(' + ') || 'unowned';

export function twoColumns(rows: [string, string][]): string[] {
  const width = rows.reduce((widest, [first]) => Math.max(widest, first.length), 0);
  return firstFew(rows.map(([first, second]) => `${first.padEnd(width)}  ${second}`.trimEnd())).map(
    (row) => `  ${row}`,
  );
}

function section(title: string, { sessions, root }: Audience, rows: Remainder[]): string[] {
  const whose = ({ why, owners }: Remainder): string =>
    why === 'stale' ? 'older than HEAD' : ownersText(sessions, owners);
  return rows.length > 0
    ? [title, ...twoColumns(rows.map((row) => [printable(linesText(root, row)), whose(row)]))]
    : [];
}

function fileList({ root }: Audience, files: string[]): string[] {
  const shown = files.slice(0, MOST_FILES).map((path) => printable(shortPath(root, path)));
  return [...shown, ...(files.length > MOST_FILES ? [`and ${files.length - MOST_FILES} more`] : [])].map(
    (row) => `  ${row}`,
  );
}

const counted = (what: string, files: string[]): string =>
  files.length > 0 ? `${what}, ${plural(files.length, 'file')}:` : `${what}, with no changes.`;

export const waitingIn = ({ remainder }: Outcome): Remainder[] => remainder.filter(({ why }) => why === 'waiting');

export const wordWaiting = (audience: Audience, outcome: Outcome): string[] =>
  section('Left waiting, since it is entangled with the work of:', audience, waitingIn(outcome));

function wordLeftOut(audience: Audience, outcome: Outcome): string[] {
  const others = outcome.remainder.filter(({ why }) => why !== 'waiting');
  return [...wordWaiting(audience, outcome), ...section('Left out:', audience, others)];
}

const nothingTo = ({ sessions, named }: Audience, verb: Verb): string =>
  `There is nothing of ${named ? `${sessionName(sessions, named)}'s` : 'yours'} to ${verb}.`;

/** For a command that could do nothing but wait. */
export function wordEntangled(audience: Audience, outcome: Outcome, verb: Verb): string[] {
  const { sessions } = audience;
  const rows = waitingIn(outcome);
  const peers = [...new Set(rows.flatMap(({ owners }) => owners))].filter((id) => sessions.holder(id));
  const ask = (id: SessionId): string => {
    const name = basename(rows.find(({ owners }) => owners.includes(id))?.path ?? '');
    return `  $ ${shellCommand(['elbowroom', 'send', sessions.shortId(id), `Please commit your part of ${name} when it is ready.`])}`;
  };
  const first = `elbowroom: error: there is nothing to ${verb} that is not entangled with other work, so nothing was changed.`;
  const waysOn =
    verb === 'discard'
      ? ['To undo your part, edit the file.']
      : peers.length > 0
        ? ['That work has to be committed first. To ask for it:', ...peers.slice(0, 3).map(ask)]
        : ['That work has to be committed first.'];
  return [...section(first, audience, rows), ...waysOn];
}

export function wordCommitted(audience: Audience, outcome: Committed): string[] {
  const { commit, branch, files, isDue } = outcome;
  const what = commit ? `Committed ${commit.slice(0, 7)} on ${printable(branch ?? 'a detached HEAD')}` : 'Would commit';
  return [
    isDue ? counted(what, files) : nothingTo(audience, 'commit'),
    ...fileList(audience, files),
    ...wordLeftOut(audience, outcome),
  ];
}

export function wordStaged(audience: Audience, outcome: Outcome): string[] {
  const { files } = outcome;
  const first = `${audience.dryRun ? 'Would stage' : 'Staged'} ${plural(files.length, 'file')}:`;
  return [
    files.length > 0 ? first : nothingTo(audience, 'stage'),
    ...fileList(audience, files),
    ...wordLeftOut(audience, outcome),
  ];
}

export function wordDiscarded(audience: Audience, outcome: Discarded): string[] {
  const { files, saved } = outcome;
  if (files.length === 0) return [nothingTo(audience, 'discard')];
  const restore = ['elbowroom', 'restore', ...saved];
  const undo =
    saved.length > MOST_NAMED_IN_OFFER
      ? ['A snapshot was saved. `elbowroom restore <path>` brings the changes back.']
      : ['A snapshot was saved. To bring the changes back:', `  $ ${shellCommand(restore)}`];
  return [
    `${audience.dryRun ? 'Would discard' : 'Discarded'} changes in ${plural(files.length, 'file')}:`,
    ...fileList(audience, files),
    ...wordWaiting(audience, outcome),
    ...(audience.dryRun || saved.length === 0 ? [] : undo),
  ];
}

export function wordMoved(audience: Audience, outcome: Moved): string[] {
  const { branch, worktree, files } = outcome;
  const what = `${audience.dryRun ? 'Would move' : 'Moved'} to ${printable(branch)} in ${printable(worktree)}`;
  return [
    counted(what, files),
    ...fileList(audience, files),
    ...wordWaiting(audience, outcome),
    ...(audience.dryRun ? [] : ['Go on working there:', `  $ ${shellCommand(['cd', worktree])}`]),
  ];
}

const PULLED = {
  'fast-forward': ['Fast-forwarded to', 'Would fast-forward to'],
  merge: ['Merged', 'Would merge'],
  rebase: ['Rebased onto', 'Would rebase onto'],
};

export function wordPulled(audience: Audience, { how, upstream, files, merged }: Pulled): string[] {
  if (how === 'up-to-date') return [`Already up to date with ${printable(upstream)}.`];
  const kept = merged.length > 0 ? ['Uncommitted lines are kept in:', ...fileList(audience, merged)] : [];
  return [
    counted(`${PULLED[how][audience.dryRun ? 1 : 0]} ${printable(upstream)}`, files),
    ...fileList(audience, files),
    ...kept,
  ];
}
