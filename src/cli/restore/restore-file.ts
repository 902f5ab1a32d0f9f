// Chooses the versions of one file that `restore` was asked for, and brings them back.
import { fateOf } from '../../alerts/loss-judge.ts';
import { lastLoss, lastWithMissingWork } from '../../alerts/lost-versions.ts';
import type { Context } from '../../engine/context.ts';
import { callerId } from '../../model/session.ts';
import type { Repository } from '../../model/worktree.ts';
import { historiesOf, type History, type SavedVersion, versionWithId } from '../../snapshots/history.ts';
import { applyRestore, type Outcome, type Plan, planRestore } from '../../snapshots/restore.ts';
import { print } from '../output.ts';
import { shownPath } from '../saved-paths.ts';
import { describeOutcome } from './report.ts';

export interface Options {
  from?: string;
  force?: boolean;
}

export interface Restoring extends Options {
  context: Context;
  /** The one whose store has the snapshots. */
  repository: Repository;
}

/** One file's trouble does not keep the others from coming back. */
export function complain(lines: string[]): void {
  process.stderr.write(`${lines.join('\n')}\n`);
  process.exitCode = 1;
}

function write({ context, repository }: Restoring, history: History, version: SavedVersion, plan: Plan): Outcome {
  // Without this, the lines that come back would be nobody's.
  const finish = context.ownership.startRewrite([{ path: history.path }]);
  try {
    return applyRestore({ repository, config: context.config, by: callerId(context.caller) }, history, version, plan);
  } finally {
    finish();
  }
}

function restoreVersion(restoring: Restoring, history: History, version: SavedVersion): void {
  const plan = planRestore(history, version, Boolean(restoring.force));
  const outcome = 'content' in plan ? write(restoring, history, version, plan) : plan;
  const lines = describeOutcome(history.path, version, outcome);
  if (outcome.how === 'refused') complain(lines);
  else print(lines.join('\n'));
}

/** A command that took both the version on disk and the staged one leaves two to bring back. */
function restoreLoss(restoring: Restoring, history: History, versions: SavedVersion[]): void {
  const [first, second] = versions.filter((version) => fateOf(history, version) === 'lost');
  if (!first) return print(`${shownPath(history.path)} has been restored already.`);
  restoreVersion(restoring, history, first);
  if (!second || restoring.force) return;
  const [now] = historiesOf(restoring.repository, [history.path]);
  const staged = now && versionWithId(now, second.id);
  if (staged && fateOf(now, staged) === 'lost') restoreVersion(restoring, now, staged);
}

/**
 * False if the file has no version of the kind that was asked for.
 * @param isNamed the user gave this very file, and not a folder over it
 */
export function restoreFile(restoring: Restoring, history: History, isNamed: boolean): boolean {
  const { from, context } = restoring;
  const lost = from === undefined ? lastLoss(history, callerId(context.caller)) : [];
  if (lost.length > 0) {
    restoreLoss(restoring, history, lost);
    return true;
  }
  const version = from === undefined ? isNamed && lastWithMissingWork(history) : versionWithId(history, from);
  if (version) restoreVersion(restoring, history, version);
  return Boolean(version);
}
