import type { Config } from '../config/config.ts';
import { repositoryOf, worktreesOf } from '../git/locate.ts';
import { Failure } from '../model/failure.ts';
import { type Caller, callerId, type Session } from '../model/session.ts';
import type { Repository } from '../model/worktree.ts';
import { isWithin } from '../platform/paths.ts';
import type { Sessions } from '../sessions/sessions.ts';

/** Who is asking, and from where. */
export interface Asker {
  config: Config;
  sessions: Sessions;
  caller: Caller;
  cwd: string;
  /** Set by the MCP server, whose caller is never a person at a keyboard, even with no sign of an agent. */
  isTool?: boolean;
}

/** What one caller may see and reach. */
export class Viewer {
  readonly config: Config;
  readonly sessions: Sessions;
  readonly caller: Caller;
  readonly cwd: string;
  /** The calling session, if exactly one can be meant. */
  readonly me?: Session;
  readonly isPerson: boolean;
  /** The caller's own. Its outbox is the one that a sandbox lets the caller write. */
  readonly repository?: Repository;
  /** Undefined where the reach is the whole machine. */
  readonly #repositories?: Repository[];
  readonly #home: string;

  constructor({ config, sessions, caller, cwd, isTool }: Asker) {
    this.config = config;
    this.sessions = sessions;
    this.caller = caller;
    this.cwd = cwd;
    this.isPerson = caller.kind === 'person' && !isTool;
    const id = callerId(caller);
    this.me = id === undefined ? undefined : sessions.get(id);
    this.#home = this.me?.cwd ?? cwd;
    const here = repositoryOf(cwd);
    this.repository = repositoryOf(this.#home) ?? here;
    if (caller.kind === 'person' || config.scope === 'machine') return;
    // `cd` alone widens nothing. But a session that edits in a second repository can be blocked there, and must ask.
    this.#repositories = [this.repository ?? [], here && this.#hasEditedIn(here) ? here : []].flat();
  }

  #hasEditedIn({ commonDir }: Repository): boolean {
    const activity = this.me ? this.sessions.activity(this.me.id) : [];
    return activity.some((each) => each.kind === 'edit' && repositoryOf(each.path)?.commonDir === commonDir);
  }

  /** Whether the folder lies in a repository beyond the reach. */
  isElsewhere(folder: string): boolean {
    const found = repositoryOf(folder)?.commonDir;
    return found !== undefined && this.#repositories?.every(({ commonDir }) => commonDir !== found) === true;
  }

  reaches(session: Session): boolean {
    if (!this.#repositories || session.id === this.me?.id) return true;
    if (this.#repositories.length === 0) return isWithin(this.#home, session.cwd) && !this.isElsewhere(session.cwd);
    if (repositoryOf(session.cwd) && !this.isElsewhere(session.cwd)) return true;
    return this.#repositories.flatMap(worktreesOf).some(({ root }) => this.sessions.worksIn(session.id, root));
  }

  /** The one session within reach that an id or a prefix means. */
  resolve(name: string): Session {
    const found = name ? this.sessions.find(name).filter((session) => this.reaches(session)) : [];
    const [first] = found;
    if (first && found.length === 1) return first;
    if (first) {
      const candidates = found
        .slice(0, 20)
        .map(({ id, agent, status, cwd }) => `  ${agent} ${id}, ${status}, in ${cwd}`);
      throw new Failure('failed', `"${name}" could mean ${found.length} sessions. Give more of the id:`, candidates);
    }
    const where = this.#repositories ? 'in this repository' : 'on this machine';
    throw new Failure('failed', `no session ${where} has an id that starts with "${name}".`, [
      '`elbowroom peers --all` lists the sessions.',
    ]);
  }

  nameOf = ({ id, agent }: Pick<Session, 'id' | 'agent'>): string => `${agent} ${this.sessions.shortId(id)}`;
}
