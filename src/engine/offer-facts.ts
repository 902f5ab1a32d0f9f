// Answers what the offers ask, from ownership, git and the disk.
import { accessSync, constants, existsSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { AGENTS } from '../agents/index.ts';
import { isIgnored } from '../config/ignore.ts';
import { attempt } from '../files/write.ts';
import { worktreeOf } from '../git/locate.ts';
import { operationIn } from '../git/operation.ts';
import { tryGit } from '../git/run.ts';
import { statusOf } from '../git/status-cache.ts';
import type { Touch } from '../model/activity.ts';
import type { Change } from '../model/change.ts';
import type { Footprint, FileVersion } from '../model/footprint.ts';
import { callerId } from '../model/session.ts';
import { changesLostIn } from '../ownership/versions.ts';
import { statOf } from '../platform/disk.ts';
import { once } from '../platform/lazy.ts';
import { shortPath } from '../platform/paths.ts';
import { launcherPath } from '../platform/places.ts';
import { environment } from '../platform/scope.ts';
import type { OfferFacts } from '../rules/offers/offer-facts.ts';
import { type Relations, callersOf } from '../sessions/caller/relations.ts';
import { prospectsOf } from '../work/prospects.ts';
import { blockedSteps, type Command } from './blocked-steps.ts';
import { growingBatches, lastChangedAmong, latestFirst } from './bounded.ts';
import type { Context } from './context.ts';

const MOST_READ_FOR_AN_OFFER = 20;
const JUST_NOW = 20_000;

export function programName(): string {
  const folders = environment().PATH?.split(delimiter) ?? [];
  return folders.some((folder) => existsSync(join(folder, 'elbowroom'))) ? 'elbowroom' : launcherPath();
}

function firstFree(name: string, isTaken: (candidate: string) => boolean): string {
  let candidate = name;
  for (let count = 2; isTaken(candidate); count++) candidate = `${name}-${count}`;
  return candidate;
}

function worktreeFolder({ caller }: Context, root: string, name: string): { path: string; isInside: boolean } {
  const slug = name.replace(/[^\w.-]+/g, '-').slice(0, 40);
  const isInside =
    AGENTS.some((agent) => agent.confinesWrites && caller.kind === 'agent' && agent.name === caller.agent) ||
    !attempt(() => accessSync(dirname(root), constants.W_OK));
  const path = isInside ? join(root, '.worktrees', slug) : join(dirname(root), `${basename(root)}-${slug}`);
  return { path: firstFree(path, existsSync), isInside };
}

const writesTo = (touch: Touch, path: string): boolean =>
  touch.kind === 'command' ? touch.effects.targets.some((target) => target.path === path) : touch.kind === 'edit';

export function offerFactsOf(
  context: Context,
  relations: Relations,
  footprint: Footprint,
  given?: Command,
): OfferFacts {
  const { sessions, caller, ownership } = context;
  const { isOwn, peersAmong } = relations;
  const { worktree } = footprint;
  const root = worktree?.root ?? '.';
  const isOnlyOwn = ({ owners }: Change): boolean => isOwn(owners) && peersAmong(owners).length === 0;
  // Among many files, the others are not read.
  function touchedByCaller(files: FileVersion[]): FileVersion[] {
    const own = files.length > MOST_READ_FOR_AN_OFFER ? lastChangedAmong(context, root, files) : undefined;
    const touched = files.filter(({ path }) => own?.has(path) ?? true);
    ownership.ofAll(touched.map(({ path }) => path));
    return touched;
  }

  // A busy peer that keeps writing to a file may have lines in it again before an offer for the whole file can run.
  function isContested(path: string): boolean {
    const writes = sessions.touches(path, Date.now() - JUST_NOW).filter((touch) => writesTo(touch, path));
    const writers = writes.map(({ session }) => session).filter((id) => sessions.get(id)?.status === 'busy');
    return writers.filter((id) => peersAmong([id]).length > 0).length > 1;
  }

  return {
    program: programName,
    isElsewhere() {
      const cwd = sessions.get(callerId(caller) ?? '')?.cwd;
      return cwd !== undefined && worktreeOf(cwd)?.root !== root;
    },
    isPerson: caller.kind === 'person',
    shortId: (id) => sessions.shortId(id),
    isIdle: (id) => sessions.get(id)?.status === 'idle',
    blockedSteps: once(() => blockedSteps(context, footprint, given)),
    changedPaths() {
      const { files = [], bulk = [], only } = worktree ? statusOf(worktree) : {};
      return only ? undefined : [...files.map(({ path }) => path), ...bulk];
    },
    *committable(paths, most = Infinity) {
      let examined = 0;
      // Among many files, the caller's latest one usually shows that there is something to commit.
      const first = paths.length > MOST_READ_FOR_AN_OFFER ? 1 : paths.length;
      for (const batch of growingBatches(latestFirst(context, callersOf(caller), root, paths), first)) {
        yield* prospectsOf(context, batch, 'commit').ready;
        if ((examined += batch.length) >= most) return;
      }
    },
    isNeverAtStake: (path) => isIgnored(context.config, shortPath(root, path)),
    discardable: (files) =>
      touchedByCaller(files).flatMap((file) => {
        const own = ownership.of(file.path).changes.filter(isOnlyOwn);
        const isAllLost =
          own.length > 0 && changesLostIn(ownership, worktree, [file]).filter(isOnlyOwn).length === own.length;
        return isAllLost && prospectsOf(context, [file.path], 'discard').ready.length > 0 ? file.path : [];
      }),
    whollyOwn: (files) =>
      ownership
        .ofAll(touchedByCaller(files).map(({ path }) => path))
        .flatMap(({ path, changes }) => (changes.length > 0 && changes.every(isOnlyOwn) ? path : []))
        .filter((path) => !isContested(path)),
    sizeOf: (path) => statOf(path)?.size ?? 0,
    isUntracked: (path) => ownership.of(path).dirty?.untracked ?? true,
    isInOperation: () => Boolean(worktree && operationIn(worktree)),
    worktreeFolder: (name) => worktreeFolder(context, root, name),
    freeBranch: (name) =>
      firstFree(name, (branch) =>
        Boolean(worktree && tryGit(worktree, ['rev-parse', '-q', '--verify', `refs/heads/${branch}`])),
      ),
  };
}
