// Commits everything but peers' lines. It drives the hooks itself, because `git commit` would take whatever a
// pre-commit hook adds back, and would not notice a peer's commit under a private index.
import { isCheckedOut } from '../../git/branches.ts';
import { recordAuthor } from '../../journal/authors.ts';
import { callersOf } from '../../sessions/caller/relations.ts';
import { untilUndisturbed, untilUnlocked } from '../contention.ts';
import { type Draft, draftOf, type Outcome, pathsOf } from '../draft.ts';
import { requireCommit, tipOfFreeBranch } from '../git/branch.ts';
import { moveRef, type RefMove } from '../git/move-ref.ts';
import { requireNoOperation } from '../git/readiness.ts';
import type { UserGit } from '../git/user-git.ts';
import { type Job, withGit } from '../job.ts';
import { Refusal } from '../refusal.ts';
import { refreshIndex, SharedIndex } from '../shared-index.ts';
import { survey, type Survey } from '../survey.ts';
import { authorOf, commitTree, describeCommit, signingFlags } from './commit-object.ts';
import { FROM_ANOTHER_BRANCH } from './earlier-calls.ts';
import { draftMessage, Message } from './message.ts';
import { ontoBranch } from './onto-branch.ts';
import type { CommitOptions } from './options.ts';
import { runPreCommit } from './pre-commit.ts';

/** What a commit needs from the engine. */
export interface Safeguards {
  /** Throws if the caller may not replace the last commit of this branch, or of HEAD. */
  checkAmend(branch?: string): Promise<void>;
  /** Saves everybody's work. A hook such as lint-staged can erase it. */
  beforeHooks(): Promise<void>;
}

export interface Committed extends Outcome {
  /** False where there was nothing to commit. */
  isDue: boolean;
  /** Absent in a dry run. */
  commit?: string;
  /** Absent on a detached HEAD. */
  branch?: string;
}

class Committing {
  private readonly message: Message;
  /** The other branch that gets the commit. */
  private readonly branch?: string;
  private amended?: string;

  constructor(
    private readonly job: Job,
    private readonly git: UserGit,
    private readonly options: CommitOptions,
    private readonly safeguards: Safeguards,
  ) {
    this.message = new Message(options);
    if (options.branch !== undefined && !isCheckedOut(job.worktree, options.branch)) this.branch = options.branch;
  }

  async attempt(): Promise<Committed> {
    const { job, git, options, branch } = this;
    const isReword = options.fixup?.startsWith('reword:');
    const seen = survey(job, git, () => !isReword);
    const { head } = seen.status;
    requireNoOperation(job.worktree, seen.status);
    const tip = branch === undefined ? head : tipOfFreeBranch(git, branch);
    const base = tip ?? head;
    const amended = options.amend ? describeCommit(git, await this.commitToAmend(tip)) : undefined;
    const source = options.reuseMessage ? describeCommit(git, requireCommit(git, options.reuseMessage)) : amended;
    const author = authorOf(git, options, source);
    const text = draftMessage(git, options, source);

    const callers = callersOf(seen.actor.caller);
    const mayBeEmpty = options.allowEmpty || options.amend || /^(amend|reword):/.test(options.fixup ?? '');
    const onBase = (draft: Draft): Draft =>
      branch !== undefined && tip && tip !== head
        ? ontoBranch(job, git, draft, { hash: tip, name: branch }, callers)
        : draft;
    const outcomeOf = ({ changes, remainder }: Draft): Committed => ({
      files: pathsOf(job, changes),
      remainder,
      isDue: changes.size > 0 || Boolean(mayBeEmpty),
      branch: branch ?? seen.status.branch,
    });
    const first = draftOf(job, git, seen);
    let draft = onBase(first);
    if (job.dryRun || !outcomeOf(draft).isDue) return outcomeOf(draft);

    await this.safeguards.beforeHooks();
    const hooks = first.index.git.with(author);
    const fixed = options.verify === false ? first : runPreCommit(job, hooks, first, head);
    if (fixed !== first) draft = onBase(fixed);
    if (!outcomeOf(draft).isDue) return outcomeOf(draft);
    // As in git, what the later hooks stage is not part of the commit.
    const tree = draft.index.writeTree();
    const message = this.message.finish(hooks, text, source);
    const parents = amended?.parents ?? (base ? [base] : []);
    const commit = commitTree(git.with(author), tree, parents, message, signingFlags(git, options.gpgSign));
    const split = draft.files.flatMap(({ name, share, isFiltered }) => (isFiltered && share === 'some' ? name : []));
    recordAuthor(job.worktree, commit, { sessions: callers, at: Date.now(), split });

    const deed = branch ? FROM_ANOTHER_BRANCH : `commit${amended ? ' (amend)' : base ? '' : ' (initial)'}`;
    const reason = `${deed}: ${message.split('\n')[0]}`;
    await this.publish(seen, draft, { ref: branch ? `refs/heads/${branch}` : 'HEAD', from: tip, to: commit, reason });
    if (amended) git.runRewriteHook('amend', [[amended.hash, commit]]);
    return { ...outcomeOf(draft), commit };
  }

  private async commitToAmend(tip: string | undefined): Promise<string> {
    if (!tip) throw new Refusal({ kind: 'no-commit' });
    if (tip !== this.amended) await this.safeguards.checkAmend(this.branch);
    if ((this.amended ??= tip) !== tip) throw new Refusal({ kind: 'amended-meanwhile' });
    return tip;
  }

  private async publish(seen: Survey, { files, changes }: Draft, move: RefMove): Promise<void> {
    const { git } = this;
    // The post-commit hook is about HEAD, which a commit to another branch leaves alone.
    if (this.branch !== undefined) return untilUnlocked(() => moveRef(git, move));
    await untilUnlocked(() => {
      const index = new SharedIndex(git, seen).add(files, changes);
      return moveRef(git, move, () => index.write());
    });
    refreshIndex(git);
    git.runHook('post-commit');
  }
}

export const commitOwnWork = (job: Job, options: CommitOptions, safeguards: Safeguards): Promise<Committed> =>
  withGit(job, (git) => {
    const committing = new Committing(job, git, options, safeguards);
    return untilUndisturbed(() => committing.attempt());
  });
