// Chooses the versions of one file that `restore` was asked for, and brings them back.
import { fateOf } from '../../alerts/loss-judge.ts';
import { lastLoss, lastWithMissingWork } from '../../alerts/lost-versions.ts';
import { check } from '../../engine/check.ts';
import type { Context } from '../../engine/context.ts';
import { callerId } from '../../model/session.ts';
import type { Repository } from '../../model/worktree.ts';
import { currentScope } from '../../platform/scope.ts';
import { isText } from '../../snapshots/content.ts';
import { historiesOf, type History, type SavedVersion, versionWithId } from '../../snapshots/history.ts';
import { applyRestore, type Outcome, type Plan, planRestore } from '../../snapshots/restore.ts';
import { restoreCommand } from '../../wording/losses.ts';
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

/** Replacing a file is a write like any other, so an agent may not drop a peer's lines that it has not seen. */
function isBlocked(
  { context, force }: Restoring,
  path: string,
  version: SavedVersion,
  { how, content }: Plan,
): boolean {
  // Undoing the very overwrite that was seen to destroy the version is what the warning about that loss offered.
  const undoesOverwrite = version.isWitnessed && !force;
  if (context.caller.kind !== 'agent' || how !== 'replaced' || undoesOverwrite) return false;
  const change = isText(content) ? ({ kind: 'write', content: content.bytes.toString() } as const) : undefined;
  const { refused, message } = check({
    ...currentScope(),
    gate: 'restore',
    cwd: context.worktree?.root ?? '.',
    command: restoreCommand([path], version.id),
    caller: context.caller,
    intents: [{ kind: 'write', path, how: 'overwrite', change }],
  });
  if (message) process.stderr.write(`${message}\n`);
  if (refused) process.exitCode = 1;
  return refused;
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
  if ('content' in plan && isBlocked(restoring, history.path, version, plan)) return;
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
