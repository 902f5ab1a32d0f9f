// Where sessions have been in each other's way, going by their logs alone.
import { worktreeOf } from '../git/locate.ts';
import { addTo } from '../model/lists.ts';
import type { Session, SessionId } from '../model/session.ts';
import { ago, printable } from '../model/text.ts';
import { type Colours, gitText } from './card.ts';
import { type GitDeed, gitIn, writesIn } from './touched-files.ts';
import type { Viewer } from './viewer.ts';

export const OVERLAP_DEFAULTS = { minutes: 240, limit: 12 };

/** Git commands of two sessions race if they change one worktree's index or HEAD within this time. */
const RACE_MILLISECONDS = 120_000;
const CHANGES_WORKTREE =
  /^(add|am|apply|checkout|cherry-pick|clean|commit|merge|mv|pull|rebase|reset|restore|revert|rm|stash(?! (list|show))|switch)( |$)/;

type Race = { root: string; commands: (GitDeed & { session: SessionId })[] };

export interface Overlaps {
  workspaces: { root: string; sessions: SessionId[] }[];
  gitRaces: Race[];
  files: { path: string; sessions: SessionId[] }[];
}

const rootOf = (folder: string): string => worktreeOf(folder)?.root ?? folder;

function changesWorktree({ args }: GitDeed): boolean {
  const start = args.findIndex((arg, index) => !arg.startsWith('-') && !/^-[cC]$/.test(args[index - 1] ?? ''));
  return start >= 0 && CHANGES_WORKTREE.test(args.slice(start).join(' '));
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): [string, Item[]][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    addTo(groups, key, item);
  }
  return [...groups];
}

/** At most `limit` of each kind, the newest first. A session does not overlap with its own sub-agents. */
export function findOverlaps(viewer: Viewer, { minutes, limit } = OVERLAP_DEFAULTS): Overlaps {
  const { sessions } = viewer;
  const since = Date.now() - minutes * 60_000;
  const active = sessions.all.filter((session) => session.lastActiveAt >= since && viewer.reaches(session));
  const areRivals = (ids: SessionId[]): boolean => ids.some((a) => ids.some((b) => !sessions.areKin(a, b)));
  const recent = <Deed extends { at: number }>(
    deedsOf: (session: Session) => Deed[],
  ): (Deed & { session: SessionId })[] =>
    active
      .flatMap((session) => deedsOf(session).map((deed) => ({ ...deed, session: session.id })))
      .filter(({ at }) => at >= since)
      .sort((a, b) => b.at - a.at);

  const live = active.filter(({ status }) => status !== 'ended');
  const workspaces = groupBy(live, ({ cwd }) => rootOf(cwd))
    .map(([root, group]) => ({ root, sessions: group.map(({ id }) => id) }))
    .filter((workspace) => areRivals(workspace.sessions));

  const changing = recent(({ id }) => gitIn(sessions.activity(id)).filter(changesWorktree));
  const gitRaces = groupBy(changing, ({ cwd }) => rootOf(cwd)).flatMap(([root, all]) => {
    const commands = all.filter((a) =>
      all.some((b) => Math.abs(a.at - b.at) <= RACE_MILLISECONDS && !sessions.areKin(a.session, b.session)),
    );
    return commands.length > 0 ? { root, commands: commands.slice(0, limit) } : [];
  });

  const writes = recent(({ id }) => writesIn(sessions.activity(id)));
  const files = groupBy(writes, ({ path }) => path)
    .map(([path, group]) => ({ path, sessions: group.map(({ session }) => session) }))
    .filter((file) => areRivals(file.sessions));

  return { workspaces: workspaces.slice(0, limit), gitRaces: gitRaces.slice(0, limit), files: files.slice(0, limit) };
}

export function describeOverlaps(viewer: Viewer, { workspaces, gitRaces, files }: Overlaps, colours: Colours): string {
  const name = (id: SessionId): string => {
    const session = viewer.sessions.get(id);
    return session ? `${viewer.nameOf(session)} (${id === viewer.me?.id ? 'you' : session.status})` : id;
  };
  const shared = (path: string, ids: SessionId[]): string => `${path}: ${ids.map(name).join(', ')}`;
  const race = ({ root, commands }: Race): string[] => [
    `${root}:`,
    ...commands.map((command) => `  ${name(command.session)} ran ${gitText(command)}, ${ago(command.at)}`),
  ];
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [colours.bold(title), ...lines.map((line) => `  ${printable(line)}`)] : [];
  const lines = [
    ...section(
      'Shared workspaces',
      workspaces.map(({ root, sessions }) => shared(root, sessions)),
    ),
    ...section('Git races', gitRaces.flatMap(race)),
    ...section(
      'Files that several sessions wrote',
      files.map(({ path, sessions }) => shared(path, sessions)),
    ),
  ];
  return lines.join('\n') || 'No overlaps.';
}
