// Why an own-work command did nothing, and what to do about it.
import { Failure } from '../model/failure.ts';
import type { Session } from '../model/session.ts';
import { shellCommand } from '../model/text.ts';
import { shortPath } from '../platform/paths.ts';
import type { Conflict, Reason } from '../work/refusal.ts';
import { firstFew } from './names.ts';
import { whyUnsaved } from './snapshots.ts';
import { type Audience, ownersText, twoColumns } from './work-reports.ts';

const usage = (message: string, ...hints: string[]): Failure => new Failure('usage', message, hints);
const failed = (message: string, ...hints: string[]): Failure => new Failure('failed', message, hints);

const ESCALATE = 'Run the same command again outside the sandbox: ask for escalated permissions, or ask your user.';

const quoting = (detail: string): string[] =>
  detail
    .split('\n')
    .filter(Boolean)
    .map((line) => `  ${line}`);

function conflictRows({ sessions, root }: Audience, conflicts: Conflict[]): string[] {
  const whose = ({ owners }: Conflict): string => (owners ? `uncommitted, ${ownersText(sessions, owners)}` : '');
  return twoColumns(conflicts.map((conflict) => [shortPath(root, conflict.path), whose(conflict)]));
}

export function failureFor(reason: Reason, audience: Audience): Failure {
  const { root } = audience;
  switch (reason.kind) {
    case 'operation':
      return failed(
        `a ${reason.operation} is in progress here.`,
        "If it is yours, finish it with git. If it is a peer's, `elbowroom move <branch>` takes your lines to a worktree of their own.",
      );
    case 'unmerged':
      return failed(`${shortPath(root, reason.path)} has a conflict.`, 'Resolve it and `git add` it first.');
    case 'conflict':
      return failed(
        `these files conflict with ${reason.with}, so nothing was changed.`,
        ...conflictRows(audience, reason.conflicts),
        reason.conflicts.some(({ owners }) => owners)
          ? 'Whoever wrote those lines can commit them, or take them to a worktree with `elbowroom move <branch>`.'
          : 'To resolve it with git and disturb nobody, go to a worktree of your own: `elbowroom move <new branch>`.',
      );
    case 'unsaved': {
      const rows = twoColumns(reason.unsaved.map(({ path, why }) => [shortPath(root, path), whyUnsaved(why)]));
      const mayBeSandbox = reason.unsaved.some(({ why }) => why === 'failed');
      return failed(
        'no snapshot could be taken, so nothing was changed.',
        ...rows,
        ...(mayBeSandbox ? [`A sandbox can be the cause. ${ESCALATE}`] : []),
      );
    }
    case 'checked-out':
      return failed(`${reason.branch} is checked out in ${reason.root}.`, 'Name another branch, or work there.');
    case 'hook':
      return failed(`the ${reason.hook} hook failed, so nothing was committed.`);
    case 'git':
      return failed(`git ${reason.subcommand} failed:`, ...quoting(reason.detail));
    case 'fetch':
      return failed(
        'the fetch failed, so nothing was changed.',
        ...quoting(reason.detail),
        'If a sandbox keeps you off the network, ask for escalated permissions and run the command again.',
      );
    case 'locked':
      return failed(
        'git stayed locked, so nothing was changed.',
        ...quoting(reason.detail),
        'Try again when the other git command has ended.',
      );
    case 'sandbox':
      return failed(
        "a sandbox, or the files' permissions, kept this command from writing.",
        ...quoting(reason.detail),
        ESCALATE,
      );
    case 'contended':
      return failed('other sessions kept changing the same files or committing, so nothing was changed.', 'Try again.');
    case 'amended-meanwhile':
      return failed('another commit was made meanwhile, so nothing was amended.', 'Make a new commit instead.');
    case 'diverged':
      return failed(
        'the branches have diverged, and only a fast-forward was asked for.',
        'Choose with --rebase or --no-rebase.',
      );
    case 'no-commit':
      return failed('the branch has no commit yet.');
    case 'empty-message':
      return failed('the message is empty, so nothing was committed.');
    case 'no-upstream':
      return usage('there is no upstream branch to pull from.', 'Name one: `elbowroom pull <remote> <branch>`.');
    case 'no-match':
      return usage(`${reason.word} matches no file in this worktree.`);
    case 'bad-branch':
      return usage(`"${reason.word}" is not a valid branch name.`);
    case 'branch-exists':
      return usage(`${reason.word} exists already, and --from is for a new branch.`);
    case 'unknown-revision':
      return usage(`"${reason.word}" names no commit.`);
    case 'unknown-author':
      return usage(`--author "${reason.word}" is not "Name <address>", and matches no author of a commit.`);
    case 'bad-date':
      return usage(`--date "${reason.word}" is not a date.`);
  }
}

const sessionRows = (sessions: Session[]): string[] =>
  firstFew(sessions.map(({ agent, id, status }) => `${agent} ${id}, ${status}`)).map((row) => `  ${row}`);

function withCandidates(message: string, candidates: Session[]): Failure {
  return usage(
    message,
    ...(candidates.length > 0
      ? ['The sessions here are:', ...sessionRows(candidates)]
      : ['No session has worked here lately.']),
  );
}

export const sessionNeeded = (command: string, candidates: Session[]): Failure =>
  withCandidates(`\`elbowroom ${command}\` acts on one session's lines. Say whose with --session <id>.`, candidates);

export const unknownSession = (name: string, candidates: Session[]): Failure =>
  withCandidates(`no session has an id that starts with "${name}".`, candidates);

export const ambiguousSession = (name: string, candidates: Session[]): Failure =>
  usage(`"${name}" could mean ${candidates.length} sessions. Give more of the id:`, ...sessionRows(candidates));

export const notYourSession = (command: string, name: string): Failure =>
  failed(
    `only a person may ${command} another session's lines.`,
    `You may look at them: \`${shellCommand(['elbowroom', 'diff', '--session', name])}\`.`,
  );

export const notInWorktree = (cwd: string): Failure =>
  usage(`${cwd} is not in a git worktree.`, 'Run this from inside a repository.');

export const messageNeeded = (): Failure =>
  usage('a commit needs a message.', 'Give it with -m <message> or -F <file>.');
