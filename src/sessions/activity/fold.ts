// Folds a session's events, from its log and from the hooks, into one entry per call and a small summary.
import type { About, Action, LogEvent } from '../../agents/events.ts';
import type { SessionId } from '../../model/session.ts';
import { clip } from '../../model/text.ts';
import { realPath } from '../../platform/paths.ts';
import { cached } from '../../platform/scope.ts';
import { effectsOf } from '../../shell/effects.ts';
import { type CallEntry, type Entry, isOpen, type Source, type Step } from './entries.ts';

export interface Summary {
  cwd?: string;
  firstCwd?: string;
  title?: string;
  parent?: SessionId;
  /** Its sub-agents whose rows are in the same log. */
  subagents?: SessionId[];
  clearedAt?: number;
  startedAt?: number;
  lastActiveAt?: number;
  /** When a turn last began or ended. */
  turnAt?: number;
  busy?: boolean;
  firstPrompt?: string;
  lastPrompt?: string;
  lastReply?: string;
}

type Event<Kind> = Extract<LogEvent, { kind: Kind }>;

const MAX_WORDS = 2000;
const MAX_TITLE = 80;

const editedPaths = ({ steps }: CallEntry): string[] =>
  steps.flatMap((step) => (step.kind === 'edit' ? step.path : []));

export class Fold {
  /** The last entry of each call. */
  readonly #calls = new Map<string, CallEntry>();

  /** `entries` are the recent ones, which later events may still change. Both arguments are changed in place. */
  constructor(
    readonly summary: Summary,
    readonly entries: Entry[],
  ) {
    this.reindex();
  }

  /** To be called after entries have been taken out. */
  reindex(): void {
    this.#calls.clear();
    for (const entry of this.entries) if (entry.kind === 'call') this.#calls.set(entry.call, entry);
  }

  apply(event: LogEvent, source: Source): void {
    const { summary } = this;
    if (event.kind === 'about') return this.#describe(event);
    if (event.kind === 'replayed') return this.#forgetCopies();
    if (event.kind === 'call') this.#begin(event, source);
    else if (event.kind === 'result') {
      if (!this.#end(event, source)) return;
    } else if (event.kind === 'turn') this.#turn(event);
    else if (event.kind === 'working') summary.busy = true;
    else this.#say(event);
    summary.startedAt ??= event.at;
    summary.lastActiveAt = Math.max(summary.lastActiveAt ?? 0, event.at);
  }

  #describe({ at, cwd, title, parent, subagent, clearedAt }: About): void {
    const { summary } = this;
    if (cwd) summary.cwd = realPath(cwd);
    if (title) summary.title = clip(title, MAX_WORDS);
    if (subagent) summary.subagents = [...new Set(summary.subagents).add(subagent)];
    summary.firstCwd ??= summary.cwd;
    summary.startedAt ??= at;
    summary.parent ??= parent;
    summary.clearedAt ??= clearedAt;
  }

  #forgetCopies(): void {
    this.entries.length = 0;
    this.reindex();
    const gone = { firstPrompt: undefined, lastPrompt: undefined, lastReply: undefined, clearedAt: undefined };
    Object.assign(this.summary, gone, { startedAt: undefined, lastActiveAt: undefined, busy: false });
  }

  #say({ kind, at, text: whole, id }: Event<'prompt' | 'reply'>): void {
    if (!whole) return;
    const text = clip(whole, MAX_WORDS);
    const earlier = id === undefined ? undefined : this.entries.findLast((entry) => 'id' in entry && entry.id === id);
    if (earlier) Object.assign(earlier, { text });
    else this.entries.push({ kind, at, text, id });
    this.summary[kind === 'prompt' ? 'lastPrompt' : 'lastReply'] = text;
    if (kind === 'prompt') this.summary.firstPrompt ??= clip(text.trim().split('\n', 1)[0] ?? '', MAX_TITLE);
  }

  #turn({ at, busy }: Event<'turn'>): void {
    // A turn that never ended was cut short, at some time after the last thing that it did.
    const endedAt = busy ? Math.min(at, this.summary.lastActiveAt ?? at) : at;
    for (const entry of this.entries) if (isOpen(entry) && entry.at <= at) entry.endedAt = endedAt;
    Object.assign(this.summary, { busy, turnAt: at });
  }

  #stepOf(action: Action): Step {
    if (action.kind !== 'command') return action;
    const { text, cwd } = action;
    if (!text || action.isOpaque)
      return {
        ...action,
        effects: { targets: [], reads: [], git: [], folders: [cwd], couldWrite: true, detaches: false },
      };
    // Sessions repeat their commands, and parsing one is the slowest part of reading a log.
    const effects = cached(`effects ${cwd}\0${text}`, () => effectsOf(text, cwd));
    return { kind: 'command', text, cwd, background: action.background, effects };
  }

  #begin({ call, tool, at, actions, exact }: Event<'call'>, source: Source): void {
    const precision = exact ? 2 : Number(source === 'hook');
    const known = this.#calls.get(call);
    // Some models number their calls anew in every turn.
    const entry =
      known && !known.unlogged && known.endedBy && at > (known.endedAt ?? 0) && !known.findings?.background
        ? undefined
        : known;
    if (entry && precision > entry.precision) Object.assign(entry, { at, precision });
    if (entry && source === 'hook') return;
    const steps = actions.map((action) => this.#stepOf(action));
    if (entry) return void Object.assign(entry, { tool, steps, unlogged: undefined });
    const { turnAt = 0 } = this.summary;
    const unlogged = source === 'hook' || undefined;
    const endedAt = unlogged && at < turnAt ? at : undefined;
    const begun: CallEntry = { kind: 'call', call, tool, steps, at, precision, unlogged, endedAt };
    this.entries.push(begun);
    this.#calls.set(call, begun);
  }

  #end({ call, at, outcome, findings, confirms }: Event<'result'>, source: Source): boolean {
    const entry = this.#calls.get(call);
    if (!entry) return false;
    if (source === 'hook' && entry.endedBy === 'log') return true;
    const wasDenied = entry.endedBy === 'hook' && entry.outcome === 'refused';
    if (wasDenied && source === 'log' && outcome === 'done' && editedPaths(entry).length > 0) this.#dropTwin(entry);
    // To its agent, a command that our hook refused may look like one that failed.
    else if (wasDenied) return true;
    // A hook saw the moment itself, where a log may show only when a whole script ended.
    if (entry.endedBy !== 'hook' || entry.findings?.background) entry.endedAt = at;
    entry.outcome = outcome;
    entry.endedBy = source;
    entry.findings = entry.findings ? { ...entry.findings, ...findings } : findings;
    if (confirms) this.#dropUnconfirmed(entry);
    return true;
  }

  /** The hooks saw one patch under two ids and kept the second, and the log now shows it under the first. */
  #dropTwin(logged: CallEntry): void {
    const paths = editedPaths(logged).sort().join();
    const later = this.entries.slice(this.entries.indexOf(logged));
    const twin = later.find(
      (entry) => entry.kind === 'call' && entry.unlogged && editedPaths(entry).sort().join() === paths,
    );
    if (twin) this.entries.splice(this.entries.indexOf(twin), 1);
    this.reindex();
  }

  /** A patch that does not match is announced to the hooks, and then leaves no trace. */
  #dropUnconfirmed(script: CallEntry): void {
    for (const entry of this.entries) {
      if (!isOpen(entry) || !entry.unlogged || entry.at < script.at) continue;
      if (editedPaths(entry).length > 0) Object.assign(entry, { outcome: 'refused', endedAt: script.endedAt });
    }
  }
}
