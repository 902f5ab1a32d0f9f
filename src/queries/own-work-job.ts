// Turns a request from the command line or from a tool into the job of an own-work command.
import { AGENT_NAMES } from '../agents/index.ts';
import { loadConfig } from '../config/load.ts';
import type { Context } from '../engine/context.ts';
import { worktreeOf } from '../git/locate.ts';
import { type Caller, callerId, type Session, type SessionId } from '../model/session.ts';
import type { Worktree } from '../model/worktree.ts';
import { Ownership } from '../ownership/ownership.ts';
import { realPath } from '../platform/paths.ts';
import { findCaller } from '../sessions/caller/caller.ts';
import { callersOf } from '../sessions/caller/relations.ts';
import { loadSessions } from '../sessions/load.ts';
import type { Sessions } from '../sessions/sessions.ts';
import {
  ambiguousSession,
  failureFor,
  notInWorktree,
  notYourSession,
  sessionNeeded,
  unknownSession,
} from '../wording/work-errors.ts';
import type { Audience } from '../wording/work-reports.ts';
import type { Actor } from '../work/actor.ts';
import type { Job } from '../work/job.ts';
import { Refusal } from '../work/refusal.ts';

export type CommandName = 'diff' | 'add' | 'commit' | 'discard' | 'move' | 'pull';

export interface OwnWorkRequest {
  cwd: string;
  paths?: string[];
  /** An id or its prefix: act on exactly that session's lines. */
  session?: string;
  dryRun?: boolean;
  /** Absent where it has to be found out. */
  caller?: Caller;
  /** A tool's caller is never a person at a keyboard, even with no sign of an agent. */
  isTool?: boolean;
  onHookOutput?(text: string): void;
}

/** These act on one session's lines. The others take unowned changes too. */
const NEED_SESSION: CommandName[] = ['diff', 'discard', 'move'];

export class OwnWorkJob implements Job {
  readonly worktree: Worktree;
  readonly cwd: string;
  readonly pathspecs: string[];
  readonly dryRun?: boolean;
  readonly onHookOutput?: (text: string) => void;
  private latest?: Context;
  private named?: SessionId;

  constructor(
    private readonly command: CommandName,
    private readonly request: OwnWorkRequest,
  ) {
    this.cwd = realPath(request.cwd);
    const worktree = worktreeOf(this.cwd);
    if (!worktree) throw notInWorktree(request.cwd);
    this.worktree = worktree;
    this.pathspecs = request.paths ?? [];
    ({ dryRun: this.dryRun, onHookOutput: this.onHookOutput } = request);
  }

  /** As of the last look. */
  get context(): Context {
    return this.latest ?? this.readContext(() => undefined);
  }

  get audience(): Audience {
    return { sessions: this.context.sessions, root: this.worktree.root, dryRun: this.dryRun, named: this.named };
  }

  look: Job['look'] = (knownStatus) => {
    const context = this.readContext(knownStatus);
    return { ...context, actor: this.actorIn(context), by: callerId(context.caller) };
  };

  /** Runs the command, and words its refusal. */
  async run<T>(command: (job: this) => Promise<T>): Promise<T> {
    try {
      return await command(this);
    } catch (error) {
      throw error instanceof Refusal ? failureFor(error.reason, this.audience) : error;
    }
  }

  private readContext(knownStatus: Parameters<Job['look']>[0]): Context {
    const { worktree } = this;
    const config = this.latest?.config ?? loadConfig(AGENT_NAMES, worktree);
    const sessions = loadSessions(config, { repository: worktree });
    const caller =
      this.latest?.caller ?? this.request.caller ?? findCaller(sessions, { words: ['elbowroom', this.command] });
    const ownership = new Ownership(sessions, config, knownStatus);
    return (this.latest = { config, sessions, caller, worktree, ownership, notes: this.latest?.notes ?? [] });
  }

  private actorIn({ sessions, caller }: Context): Actor {
    const { command, request } = this;
    if (request.session === undefined) {
      const isExact = NEED_SESSION.includes(command);
      if (isExact && !callerId(caller)) throw sessionNeeded(command, this.sessionsHere(sessions));
      return { sessions, caller, isExact };
    }
    const { id, agent } = this.resolve(sessions, request.session);
    const isPerson = caller.kind === 'person' && !request.isTool;
    const isOwn = callersOf(caller).some((one) => one === id || one === sessions.holder(id)?.id);
    if (!isPerson && !isOwn && command !== 'diff') throw notYourSession(command, request.session);
    if (!isOwn) this.named = id;
    return { sessions, caller: { kind: 'agent', agent, candidates: [id] }, isExact: true };
  }

  private sessionsHere(sessions: Sessions, among = sessions.all): Session[] {
    return among.filter(({ id }) => sessions.worksIn(id, this.worktree.root));
  }

  /** Only a session that has worked here can have lines here, so a prefix need be unique only among those. */
  private resolve(sessions: Sessions, name: string): Session {
    const found = sessions.find(name);
    const here = this.sessionsHere(sessions, found);
    const candidates = here.length > 0 ? here : found;
    const [first] = candidates;
    if (!first) throw unknownSession(name, this.sessionsHere(sessions));
    if (candidates.length > 1) throw ambiguousSession(name, candidates);
    return first;
  }
}
