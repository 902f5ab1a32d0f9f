import { accessSync, constants, existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { AGENTS } from '../agents/index.ts';
import { attempt } from '../files/write.ts';
import { footprintsOf } from '../footprint/footprints.ts';
import { worktreeOf } from '../git/locate.ts';
import { operationIn } from '../git/operation.ts';
import { tryGit } from '../git/run.ts';
import { statusOf } from '../git/status-cache.ts';
import type { Footprint } from '../model/footprint.ts';
import { callerId } from '../model/session.ts';
import { launcherPath } from '../platform/places.ts';
import { environment } from '../platform/scope.ts';
import type { Setting } from '../rules/rule.ts';
import type { Relations } from '../sessions/caller/relations.ts';
import { intentsOf } from '../shell/intents.ts';
import type { Context } from './context.ts';

function programName(): string {
  return environment()
    .PATH?.split(':')
    .some((folder) => existsSync(join(folder, 'elbowroom')))
    ? 'elbowroom'
    : launcherPath();
}

function firstFree(name: string, isTaken: (candidate: string) => boolean): string {
  let candidate = name;
  for (let count = 2; isTaken(candidate); count++) candidate = `${name}-${count}`;
  return candidate;
}

/** The shim sees `git add` alone. The commit that follows it is in the caller's log. */
function footprintsInFlight({ sessions, caller }: Context): Footprint[] {
  const running = sessions
    .commandsBetween(Date.now(), Date.now())
    .findLast(({ session, endedAt }) => session === callerId(caller) && !endedAt);
  return running?.text.includes('commit') ? footprintsOf(intentsOf(running.text, running.cwd)) : [];
}

/** @param whole every footprint of the same command */
export function settingOf(context: Context, relations: Relations, footprint: Footprint, whole: Footprint[]): Setting {
  const { sessions, caller, ownership } = context;
  const { worktree } = footprint;
  const root = worktree?.root ?? '.';
  const callerCwd = sessions.get(callerId(caller) ?? '')?.cwd;
  const isConfined = (): boolean =>
    AGENTS.some(({ name, confinesWrites }) => confinesWrites && caller.kind === 'agent' && name === caller.agent) ||
    !attempt(() => accessSync(dirname(root), constants.W_OK));
  const commitAmong = (footprints: Footprint[]): Footprint['takes'] =>
    footprints.find(({ takes }) => takes?.how === 'commit')?.takes;
  return {
    program: programName(),
    isElsewhere: callerCwd !== undefined && worktreeOf(callerCwd)?.root !== root,
    shortId: (id) => sessions.shortId(id),
    committable: () =>
      ownership
        .ofAll(worktree ? statusOf(worktree).files.map(({ path }) => path) : [])
        .filter(({ changes }) => changes.some(({ owners }) => !relations.isForeign(owners)))
        .map(({ path }) => path),
    takenByCommand: () => new Set(whole.flatMap(({ takes }) => takes?.files.map(({ path }) => path) ?? [])),
    commitMessage: () =>
      commitAmong(whole.slice(whole.indexOf(footprint))) ?? commitAmong(footprintsInFlight(context)) ?? {},
    isUntracked: (path) => ownership.of(path).dirty?.untracked ?? true,
    isInOperation: () => Boolean(worktree && operationIn(worktree)),
    worktreeFolder(name) {
      const slug = name.replace(/[^\w.-]+/g, '-').slice(0, 40);
      const isInside = isConfined();
      const path = isInside ? join(root, '.worktrees', slug) : join(dirname(root), `${basename(root)}-${slug}`);
      return { path: firstFree(path, existsSync), isInside };
    },
    freeBranch: (name) =>
      firstFree(name, (branch) =>
        Boolean(worktree && tryGit(worktree, ['rev-parse', '-q', '--verify', `refs/heads/${branch}`])),
      ),
  };
}
