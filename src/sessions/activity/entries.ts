// A session's calls and words as the cache keeps them, and the activity that they amount to.
import type { Action, Findings, Outcome } from '../../agents/events.ts';
import type { Activity, Effects, FileChange, Touch } from '../../model/activity.ts';
import { flatMap } from '../../model/lists.ts';
import type { Session, SessionId } from '../../model/session.ts';
import { clip } from '../../model/text.ts';
import { baseOf } from './targets.ts';

export type Step = Exclude<Action, { kind: 'command' }> | (Extract<Action, { kind: 'command' }> & { effects: Effects });

export type Source = 'log' | 'hook';

export interface CallEntry {
  kind: 'call';
  call: string;
  tool: string;
  steps: Step[];
  at: number;
  /** How well `at` is known: 0 from a request in the log, 1 from a hook, 2 from the tool's own start. */
  precision: number;
  endedAt?: number;
  outcome?: Outcome;
  /** Who gave the outcome. */
  endedBy?: Source;
  findings?: Findings;
  /** Only a hook has shown it so far. */
  unlogged?: boolean;
}

export interface WordsEntry {
  kind: 'prompt' | 'reply';
  at: number;
  text: string;
  id?: string;
}

export type Entry = CallEntry | WordsEntry;

export const isOpen = (entry: Entry): entry is CallEntry => entry.kind === 'call' && entry.endedAt === undefined;

export function inFlightOf(entries: Entry[]): Session['inFlight'] {
  const open = entries.findLast(isOpen);
  const [step] = open?.steps ?? [];
  const summary = clip(!step ? '' : step.kind === 'command' ? step.text : step.path, 200);
  return open && { tool: open.tool || (step?.kind ?? ''), summary, since: open.at };
}

/** The old text of a file, from its new text and what changed. */
function undo(content: string, hunks: NonNullable<Findings['hunks']>): string | undefined {
  let [text, from] = ['', 0];
  for (const { before, after } of hunks) {
    const at = after ? content.indexOf(after, from) : -1;
    if (at < 0) return undefined;
    text += content.slice(from, at) + before;
    from = at + after.length;
  }
  return text + content.slice(from);
}

function refine(change: FileChange, { before, hunks, line, change: shown }: Findings): FileChange {
  if (shown) return shown;
  if (change.kind === 'write') {
    const old = before === undefined ? hunks && undo(change.content, hunks) : before;
    return old === undefined ? change : { ...change, before: old };
  }
  if (change.kind !== 'replace' || !line || change.replacements.length > 1) return change;
  return { ...change, replacements: change.replacements.map((one) => ({ ...one, line })) };
}

/** A patch that stopped half-way names the files that it did, a move by its destination. */
function stepsDone({ steps, findings }: CallEntry): Step[] {
  const only = findings?.only;
  if (!only) return steps;
  const edits = steps.filter((step) => step.kind === 'edit');
  const left = edits.flatMap(({ path, change }) => (change.kind === 'move' && only.includes(path) ? change.from : []));
  return edits.filter(({ path }) => only.includes(path) || left.includes(path));
}

export function activityOf(entry: Entry, session: SessionId): Activity[] {
  if (entry.kind !== 'call') return [{ kind: entry.kind, session, at: entry.at, text: entry.text }];
  const { call, at, outcome, findings = {} } = entry;
  if (outcome === 'refused') return [];
  const failed = outcome === 'failed';
  const endedAt = entry.endedAt === undefined ? undefined : Math.max(at, entry.endedAt);
  // Spelt out, because spreading objects is slow and this runs for every row of a log.
  return flatMap(stepsDone(entry), (step): Activity[] => {
    if (step.kind === 'command') {
      const { kind, text, cwd, effects } = step;
      const background = step.background || !!findings.background;
      return [
        { kind, session, call, at, endedAt, text, cwd, effects, failed, background, isCutShort: findings.isCutShort },
      ];
    }
    if (failed) return [];
    if (step.kind === 'read')
      return [{ kind: 'read', session, call, at, endedAt, path: step.path, shown: findings.shown ?? step.shown }];
    return [{ kind: 'edit', session, call, at, endedAt, path: step.path, change: refine(step.change, findings) }];
  });
}

export const isTouch = (activity: Activity): activity is Touch => 'call' in activity;

/** The files and folders under which a touch is looked up. */
export function pathsOf(touch: Touch): string[] {
  if (touch.kind !== 'command') return [touch.path];
  return [...new Set([...touch.effects.reads, ...touch.effects.targets.map(baseOf)])];
}

/** The files and folders that a touch writes or removes. */
export const changedPathsOf = (touch: Touch): string[] =>
  touch.kind === 'command' ? touch.effects.targets.map(baseOf) : touch.kind === 'edit' ? [touch.path] : [];
