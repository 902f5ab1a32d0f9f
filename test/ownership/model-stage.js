// Three sessions in a real repository, with the guard in this process. Their activity is what the log readers would give.
import { execFileSync } from 'node:child_process';
import { DEFAULTS } from '../../src/config/config.ts';
import { decide } from '../../src/engine/decision.ts';
import { Trace } from '../../src/engine/trace.ts';
import { footprintsOf } from '../../src/footprint/footprints.ts';
import { worktreeAt } from '../../src/git/locate.ts';
import { knownStatus } from '../../src/git/status-cache.ts';
import { withCachedLookups } from '../../src/platform/scope.ts';
import { Ownership } from '../../src/ownership/ownership.ts';
import { targets } from '../../src/sessions/activity/targets.ts';
import { effectsOf } from '../../src/shell/effects.ts';
import { intentsOf } from '../../src/shell/intents.ts';

export const NAMES = ['ann', 'bob', 'cy'];

export const gitIn = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' });

function sessionsWith(activity, cwd) {
  const all = NAMES.map((id) => ({ id, agent: 'pi', cwd, status: 'busy', startedAt: 0 }));
  const get = (id) => all.find((session) => session.id === id);
  const names = (one, path) => one.path === path || one.effects?.targets.some((target) => targets(target, path));
  const after = (time) => activity.filter(({ endedAt = Infinity }) => endedAt >= time);
  return {
    all,
    get,
    holder: get,
    shortId: (id) => id,
    areKin: (one, other) => one === other,
    worksIn: () => true,
    newestFirst: (id, since = 0) =>
      after(since)
        .filter(({ session }) => session === id)
        .reverse(),
    changedPaths: () => [],
    touches: (path, since) => after(since).filter((one) => names(one, path)),
    commandsBetween: (from, to) => after(from).filter((one) => one.effects && one.at <= to),
  };
}

export class Stage {
  activity = [];
  /** By session, the command that is still running. */
  running = new Map();
  lastCallAt = 0;

  constructor(root) {
    this.root = root;
    this.worktree = worktreeAt(root);
    this.sessions = sessionsWith(this.activity, root);
  }

  context(who, status) {
    const { sessions, worktree } = this;
    const caller = { kind: 'agent', agent: 'pi', candidates: [who] };
    const ownership = new Ownership(sessions, DEFAULTS, status);
    return { config: DEFAULTS, sessions, caller, worktree, ownership, notes: [] };
  }

  /** What the watcher, or a hook, does. */
  look() {
    withCachedLookups(() => this.context('ann').ownership.inWorktree(this.worktree));
  }

  /** Ends the session's running command, if it has one. */
  finish(who) {
    const call = this.running.get(who);
    if (this.running.delete(who)) call.endedAt = this.lastCallAt = Date.now();
  }

  async record(session, facts, act, keepsRunning) {
    this.finish(session);
    // No two calls of real agents fall in one tick of the file system's clock.
    await new Promise((resume) => setTimeout(resume, this.lastCallAt + 27 - Date.now()));
    const call = { session, call: `call${this.activity.length}`, at: Date.now(), ...facts };
    this.activity.push(call);
    this.running.set(session, call);
    const result = await act();
    this.lastCallAt = Date.now();
    if (!keepsRunning) this.finish(session);
    return result;
  }

  command(who, text, act, keepsRunning) {
    const facts = { text, cwd: this.root, background: false, failed: false, effects: effectsOf(text, this.root) };
    return this.record(who, { kind: 'command', ...facts }, act, keepsRunning);
  }

  /** The rule that refuses the command, if one does. */
  refusalOf(who, command) {
    this.finish(who);
    return withCachedLookups(() => {
      const intents = intentsOf(command, this.root);
      const judged = { intents, footprints: footprintsOf(intents) };
      return decide({ gate: 'agent', command }, this.context(who, knownStatus), judged, new Trace(false)).refusal?.rule;
    });
  }

  /** Runs one of the commands for one's own work. */
  ownWork(who, name, run) {
    const look = (status) => {
      const context = this.context(who, status);
      return { ...context, actor: { ...context, isExact: name === 'diff' || name === 'discard' }, by: who };
    };
    const job = { worktree: this.worktree, cwd: this.root, pathspecs: [], look };
    return this.command(who, `elbowroom ${name}`, () => run(job));
  }
}
