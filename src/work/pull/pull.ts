// Pulls without taking anybody's uncommitted lines off the disk, as a stash would.
import { Settings } from '../../git/settings.ts';
import { recordAuthor } from '../../journal/authors.ts';
import { authorsOf } from '../../ownership/authors.ts';
import { shortPath } from '../../platform/paths.ts';
import { callersOf } from '../../sessions/caller/relations.ts';
import { StartOver, untilUndisturbed, untilUnlocked } from '../contention.ts';
import { pathsOf } from '../draft.ts';
import { emptyTree, entriesInDiff } from '../git/index-file.ts';
import { requireNoOperation } from '../git/readiness.ts';
import type { UserGit } from '../git/user-git.ts';
import { type Job, withWritingGit } from '../job.ts';
import { survey, type Survey } from '../survey.ts';
import { Checkout, takesPlaceOf } from './checkout.ts';
import { integrate, type Integration, type Strategy } from './integrate.ts';
import { fetchUpstream, type Source, type Upstream } from './upstream.ts';

export interface PullOptions extends Source {
  /** Git's settings decide if it is absent. */
  rebase?: boolean;
  ffOnly?: boolean;
}

export interface Pulled {
  how: Integration['how'];
  upstream: string;
  /** Where HEAD is now. */
  commit: string;
  /** The files that the pull changed, and those among them that also have uncommitted work. */
  files: string[];
  merged: string[];
}

function strategyOf(settings: Settings, branch: string | undefined, { rebase, ffOnly }: PullOptions): Strategy {
  if (ffOnly || (rebase === undefined && settings.get('pull.ff') === 'only')) return 'fast-forward-only';
  return (rebase ?? settings.isOn(`branch.${branch}.rebase`) ?? settings.isOn('pull.rebase')) ? 'rebase' : 'merge';
}

/** A replayed commit stays its author's. */
function recordAuthors({ worktree }: Job, { actor }: Survey, { how, commit, rewritten }: Integration): void {
  const at = Date.now();
  if (how === 'merge') recordAuthor(worktree, commit, { sessions: callersOf(actor.caller), at });
  const authors = authorsOf(
    actor.sessions,
    worktree,
    rewritten.map(([from]) => from),
  );
  for (const [from, to] of rewritten) recordAuthor(worktree, to, { sessions: authors.get(from) ?? [], at });
}

async function bringIn(job: Job, git: UserGit, upstream: Upstream, strategy: Strategy): Promise<Pulled> {
  const head = git.commitNamed('HEAD');
  const integration = integrate(git, head, upstream, strategy);
  const { how, commit, rewritten } = integration;
  if (how === 'up-to-date') return { how, upstream: upstream.name, commit, files: [], merged: [] };

  const changes = entriesInDiff(
    git.run(['diff-tree', '-r', '-z', '--ignore-submodules=none', head ?? emptyTree(git), commit]),
  );
  const isInTheWay = takesPlaceOf(changes);
  const seen = survey(job, git, ({ path }) => {
    const name = shortPath(job.worktree.root, path);
    return changes.has(name) || isInTheWay(name);
  });
  if (seen.status.head !== head) throw new StartOver();
  requireNoOperation(job.worktree, seen.status);
  if (!job.dryRun) recordAuthors(job, seen, integration);
  const move = { ref: 'HEAD', from: head, to: commit, reason: `pull ${upstream.name}: ${how}` };
  await new Checkout(job, git, seen, { move, changes, name: upstream.name }).update();

  if (!job.dryRun) {
    // Hooks that install dependencies after a pull look at what changed since ORIG_HEAD.
    if (head) git.attempt(['update-ref', 'ORIG_HEAD', head]);
    if (how === 'rebase') git.runRewriteHook('rebase', rewritten);
    else git.runHook('post-merge', '0');
  }
  return {
    how,
    upstream: upstream.name,
    commit,
    files: pathsOf(job, changes),
    merged: seen.files.map(({ path }) => path),
  };
}

export const pullUnderWork = (job: Job, options: PullOptions): Promise<Pulled> =>
  withWritingGit(job, async (git) => {
    requireNoOperation(job.worktree);
    const settings = new Settings(job.worktree, {});
    const branch = git.ask(['branch', '--show-current']) || undefined;
    const fetch = (): Upstream => fetchUpstream(git, settings, branch, options, Boolean(job.dryRun));
    const upstream = await untilUndisturbed(() => untilUnlocked(fetch));
    return untilUndisturbed(() => bringIn(job, git, upstream, strategyOf(settings, branch, options)));
  });
