import { agentNamed } from '../../agents/index.ts';
import type { Context } from '../../engine/context.ts';
import { shimDir } from '../../git/environment.ts';
import { isGuarded, repositoryOf, worktreeOf, worktreesOf } from '../../git/locate.ts';
import { statusOf } from '../../git/status-cache.ts';
import { whereHooksAreOff } from '../../install/hooks-off.ts';
import { type Claim, listClaims } from '../../journal/claims.ts';
import { pausedUntil } from '../../journal/pause.ts';
import { watcherState } from '../../journal/watcher-state.ts';
import { type Note, readBoard } from '../../messages/board.ts';
import type { Session, SessionId } from '../../model/session.ts';
import type { Repository } from '../../model/worktree.ts';
import { shortPath } from '../../platform/paths.ts';
import { environmentOf } from '../../platform/processes.ts';
import { describeLines } from '../../rules/stakes.ts';
import { type Sessions } from '../../sessions/sessions.ts';
import { groupByOwner, type Owned } from '../owners.ts';
import { type Attention, attentionIn } from './attention.ts';

export interface WorktreeReport {
  root: string;
  branch: string | null;
  /** Folders of thousands of untracked files. Each is one row among the changes. */
  bulk: string[];
  changes: (Owned & { path: string; lines: string; count: number })[];
}

/** What is shown of every repository in the view of the whole machine. It reads no working file. */
export interface Overview extends Attention {
  root: string;
  /** `init` has run, and git's hooks are on in every worktree. */
  guarded: boolean;
  hooksOff: ReturnType<typeof whereHooksAreOff>;
  pausedUntil: number | null;
  watcher: string;
  sessions: (Pick<Session, 'id' | 'agent' | 'cwd' | 'status'> & { title: string | null; gates: string[] })[];
}

export interface Report extends Overview {
  worktrees: WorktreeReport[];
  /** Files in which unrelated live sessions both have changes. */
  collisions: { path: string; sessions: SessionId[] }[];
  claims: Claim[];
  notes: Note[];
}

const NEWEST_NOTES = 3;

function gatesOver(session: Session, watcher: string, hooksOff: Overview['hooksOff']): string[] {
  const path = session.host && environmentOf(session.host.pid)?.PATH;
  const areHooksOff = hooksOff.some(({ root }) => root === worktreeOf(session.cwd)?.root);
  const covered = {
    'git hooks': !areHooksOff && !agentNamed(session.agent)?.turnsOffGitHooks,
    shim: path?.split(':').includes(shimDir()),
    'agent hooks': session.hooked,
    watcher: watcher === 'running',
  };
  return Object.entries(covered).flatMap(([gate, covers]) => (covers ? gate : []));
}

/** @param owners sessions to list even if they work elsewhere now */
export function overviewOf(sessions: Sessions, repository: Repository, owners: SessionId[] = []): Overview {
  const roots = worktreesOf(repository).map(({ root }) => root);
  const isInstalled = isGuarded(repository);
  const hooksOff = whereHooksAreOff(repository);
  const watcher = watcherState(repository).state;
  const here = sessions.all.filter(
    ({ id, status }) => status !== 'ended' && (owners.includes(id) || roots.some((root) => sessions.worksIn(id, root))),
  );
  return {
    root: roots[0] ?? repository.commonDir,
    guarded: isInstalled && hooksOff.length === 0,
    hooksOff,
    pausedUntil: pausedUntil(repository) ?? null,
    watcher,
    sessions: here.map((session) => {
      const { id, agent, cwd, status, title = null } = session;
      return { id, agent, cwd, status, title, gates: isInstalled ? gatesOver(session, watcher, hooksOff) : [] };
    }),
    ...attentionIn(repository, sessions),
  };
}

function collisionsIn({ sessions }: Context, worktrees: WorktreeReport[]): Report['collisions'] {
  const writers = new Map<string, SessionId[]>();
  for (const { path, owners } of worktrees.flatMap(({ changes }) => changes)) {
    writers.set(path, [...new Set([...(writers.get(path) ?? []), ...owners])]);
  }
  return [...writers]
    .filter(([, ids]) => ids.some((one) => ids.some((other) => !sessions.areKin(one, other))))
    .map(([path, ids]) => ({ path, sessions: ids }));
}

export function reportOn(context: Context, repository: Repository): Report {
  const { sessions, ownership, config } = context;
  const worktrees = worktreesOf(repository).map((worktree) => {
    const status = statusOf(worktree);
    const files = [...ownership.inWorktree(worktree, status), ...ownership.ofAll(status.bulk)];
    const groups = groupByOwner(
      sessions,
      files.flatMap(({ changes }) => changes),
    );
    const changes = groups.map(({ changes: own, ...group }) => {
      return { ...group, lines: describeLines(shortPath(worktree.root, group.path), own), count: own.length };
    });
    return { root: worktree.root, branch: status.branch ?? null, bulk: status.bulk, changes };
  });
  const owners = new Set(worktrees.flatMap(({ changes }) => changes.flatMap((change) => change.owners)));
  const isOurs = ({ cwd }: Note): boolean => cwd !== null && repositoryOf(cwd)?.commonDir === repository.commonDir;
  return {
    ...overviewOf(sessions, repository, [...owners]),
    worktrees,
    collisions: collisionsIn(context, worktrees),
    claims: listClaims(repository).filter(({ session }) => sessions.holder(session)?.id === session),
    notes: readBoard(config, { limit: 200 }).filter(isOurs).slice(0, NEWEST_NOTES),
  };
}
