import { ago, clip, plural, printable, quoted } from '../../model/text.ts';
import { shortPath } from '../../platform/paths.ts';
import type { Sessions } from '../../sessions/sessions.ts';
import { colours, table } from '../output.ts';
import { paintOwners, paintSession } from '../owners.ts';
import type { Report, WorktreeReport } from './report.ts';

const section = (title: string, rows: string[][]): string[] =>
  rows.length > 0 ? [`${colours.bold(title)}\n${table(rows, '  ')}`] : [];

function headline({ guarded, hooksOff, pausedUntil, watcher, sessions }: Report): string {
  if (hooksOff.length > 0) {
    const cures = hooksOff.map(({ why, cure }) => `\n  ${printable(why)}. To mend:\n  $ ${printable(cure)}`);
    return `${colours.red("Not guarded by git's hooks.")}${cures.join('')}`;
  }
  if (!guarded) return `${colours.red('Not guarded.')} Run \`elbowroom init\`.`;
  const minutes = pausedUntil && Math.ceil((pausedUntil - Date.now()) / 60_000);
  const state = minutes ? colours.yellow(`Paused for ${plural(minutes, 'minute')}`) : colours.green('Guarded');
  const watching = watcher === 'dead' ? colours.red('dead') : watcher === 'never' ? 'off' : watcher;
  return `${state}, ${plural(sessions.length, 'live session')}, watcher ${watching}.`;
}

function changesIn(sessions: Sessions, { root, branch, changes }: WorktreeReport, most: number): string[] {
  const title = printable(`Changes in ${root} (${branch ?? 'detached'})`);
  const rows = changes
    .slice(0, most)
    .map(({ lines, owners, evidence, at }) => [
      printable(lines),
      paintOwners(sessions, owners),
      colours.dim(owners.length > 0 ? (evidence ?? '') : ''),
      colours.dim(at ? ago(at) : ''),
    ]);
  return section(title, changes.length > most ? [...rows, [`and ${changes.length - most} more`]] : rows);
}

/** @param mostChanges for each worktree */
export function describeReport(sessions: Sessions, report: Report, width: number, mostChanges = Infinity): string {
  const root = report.worktrees[0]?.root;
  const sessionRows = report.sessions.map(({ id, status, title, gates }) => [
    paintSession(sessions, id),
    status === 'busy' ? colours.yellow(status) : status,
    gates.join(', ') || 'no gates',
    colours.dim(title ? quoted(title, Math.max(16, width - 64)) : ''),
  ]);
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
    headline(report),
    ...section('Sessions', sessionRows),
    ...section('Collisions', collisionRows),
    ...report.worktrees.flatMap((worktree) => changesIn(sessions, worktree, mostChanges)),
    ...section('Claims', claimRows),
    ...section('Newest notes', noteRows),
  ].join('\n\n');
}
