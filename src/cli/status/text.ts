import { agentNamed } from '../../agents/index.ts';
import { ago, clip, plural, printable, quoted, shellWord } from '../../model/text.ts';
import { shortPath } from '../../platform/paths.ts';
import type { Sessions } from '../../sessions/sessions.ts';
import { callerNames, MOST_ROWS } from '../../wording/names.ts';
import { colours, table } from '../output.ts';
import { paintOwners, paintSession } from '../owners.ts';
import { describeAttention } from './attention.ts';
import type { Overview, Report, WorktreeReport } from './report.ts';

const MOST_CHANGES = 200;

const section = (title: string, rows: string[][]): string[] =>
  rows.length > 0 ? [`${colours.bold(title)}\n${table(rows, '  ')}`] : [];

const isUnstoppable = ({ gates }: Overview['sessions'][number]): boolean => gates.every((gate) => gate === 'watcher');

/** Says what covers the sessions of an agent that turns git's hooks off. */
function coverNotes({ guarded, sessions }: Overview): string[] {
  const notes = sessions
    .filter(({ agent }) => guarded && agentNamed(agent)?.turnsOffGitHooks)
    .map(({ agent, gates }) => {
      const covers = gates.filter((gate) => gate !== 'watcher');
      const cover =
        covers.length > 0
          ? `It is covered by: ${covers.join(', ')}.`
          : `No agent hook has run in its session, so nothing stops it. Run \`elbowroom init\`, trust this folder in ${agent}, and restart it.`;
      return `${agent} turns git's hooks off in its commands. ${cover}`;
    });
  return [...new Set(notes)];
}

function headline({ guarded, hooksOff, pausedUntil, watcher, sessions }: Overview): string {
  if (hooksOff.length > 0) {
    const cures = hooksOff.map(({ why, cure }) => `\n  ${printable(why)}. To mend:\n  $ ${printable(cure)}`);
    return `${colours.red("Not guarded by git's hooks.")}${cures.join('')}`;
  }
  if (!guarded) return `${colours.red('Not guarded.')} Run \`elbowroom init\`.`;
  const minutes = pausedUntil && Math.ceil((pausedUntil - Date.now()) / 60_000);
  const guarding = sessions.some(isUnstoppable) ? colours.yellow('Partly guarded') : colours.green('Guarded');
  const state = minutes ? colours.yellow(`Paused for ${plural(minutes, 'minute')}`) : guarding;
  const watching = watcher === 'dead' ? colours.red('dead') : watcher === 'never' ? 'off' : watcher;
  return `${state}, ${plural(sessions.length, 'live session')}, watcher ${watching}.`;
}

function changesIn(sessions: Sessions, { root, branch, bulk, changes }: WorktreeReport, most: number): string[] {
  const title = printable(`Changes in ${root} (${branch ?? 'detached'})`);
  const rows = changes
    .slice(0, most)
    .map(({ path, lines, owners, writers, evidence, at }) => [
      printable(bulk.includes(path) ? `${lines}/ (thousands of untracked files)` : lines),
      paintOwners(sessions, owners) +
        (owners.length === 0 && writers.length > 0 ? colours.dim(`, left by ${callerNames(sessions, writers)}`) : ''),
      colours.dim(owners.length > 0 ? (evidence ?? '') : ''),
      colours.dim(at ? ago(at) : ''),
    ]);
  return section(title, changes.length > most ? [...rows, [`and ${changes.length - most} more`]] : rows);
}

function describeOverview(sessions: Sessions, overview: Overview, width: number): string[] {
  const sessionRows = overview.sessions.map(({ id, status, title, gates }) => [
    paintSession(sessions, id),
    status === 'busy' ? colours.yellow(status) : status,
    gates.join(', ') || 'no gates',
    colours.dim(title ? quoted(title, Math.max(16, width - 64)) : ''),
  ]);
  return [
    [headline(overview), ...coverNotes(overview)].join('\n'),
    ...section('Sessions', sessionRows),
    ...describeAttention(sessions, overview.root, overview),
  ];
}

export function describeMachine(sessions: Sessions, repositories: Overview[], width: number): string {
  const described = repositories.map((overview) => {
    const [first, ...sections] = describeOverview(sessions, overview, width - 2);
    const indented = sections.map((text) => text.replace(/^/gm, '  '));
    return [`${colours.bold(printable(overview.root))}: ${first}`, ...indented].join('\n');
  });
  return described.join('\n\n') || 'No repository is guarded. Run `elbowroom init` in one.';
}

/** Leads to the commands that act on one session's lines. */
function reviewHint(sessions: Sessions, { worktrees }: Report): string[] {
  const ids = new Set(
    worktrees.flatMap(({ changes }) =>
      changes.flatMap(({ owners, writers }) => (owners.length > 0 ? owners : writers)),
    ),
  );
  const commands = [...ids].map((id) => `  $ elbowroom diff --session ${shellWord(sessions.shortId(id))}`);
  const hint = 'To review one session, before `commit --session` or `discard --session`:';
  return ids.size > 0 ? [[hint, ...commands.slice(0, MOST_ROWS)].join('\n')] : [];
}

/** @param mostChanges for each worktree */
export function describeReport(sessions: Sessions, report: Report, width: number, mostChanges = MOST_CHANGES): string {
  const { root } = report;
  const collisionRows = report.collisions.map(({ path, sessions: ids }) => [
    colours.red(printable(shortPath(root, path))),
    paintOwners(sessions, ids),
  ]);
  const claimRows = report.claims.map(({ globs, session, why }) => [
    printable(globs.join(' ')),
    paintSession(sessions, session),
    why ? quoted(why, 40) : '',
  ]);
  const noteRows = report.notes.map(({ at, text }) => [
    colours.dim(ago(at)),
    quoted(clip(text.replace(/^elbowroom:? (note )?/, ''), Math.max(20, width - 16)), width),
  ]);
  return [
    ...describeOverview(sessions, report, width),
    ...section('Collisions', collisionRows),
    ...report.worktrees.flatMap((worktree) => changesIn(sessions, worktree, mostChanges)),
    ...reviewHint(sessions, report),
    ...section('Claims', claimRows),
    ...section('Newest notes', noteRows),
  ].join('\n\n');
}
