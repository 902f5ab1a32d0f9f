// What merge, rebase, cherry-pick, revert and am have in common.
import type { Operation } from '../../model/footprint.ts';
import { isDirty, isVersioned, type PendingFile, versionOf } from '../pending-file.ts';
import { UNKNOWN_TIP } from '../projection.ts';
import type { FootprintParts } from '../parts.ts';
import type { Call } from './call.ts';
import { resetFiles, resetStagedFiles } from './hard-reset.ts';

export const STEERING_OPTIONS = 'abort continue skip quit';

const family = (name: string): string => (name === 'revert' ? 'cherry-pick' : name);

export const isSteering = ({ given }: Call): boolean => given.has(...STEERING_OPTIONS.split(' '), 'resolved');

/** `--abort`, `--continue`, `--skip` or `--quit`. Git refuses them unless that kind of operation is under way. */
export function steer({ given, projection, subcommand }: Call): FootprintParts | undefined {
  const joins = projection.operation;
  if (!joins || family(joins.kind) !== family(subcommand)) return undefined;
  const reset = joins.kind === 'rebase' ? resetFiles : resetStagedFiles;
  const files = given.has('abort', 'skip') ? reset(projection) : [];
  if (given.has('continue', 'resolved')) for (const file of projection.files) file.head = file.index;
  projection.operation = undefined;
  projection.head.tip = UNKNOWN_TIP;
  return { joins, discards: { how: 'abort', files } };
}

export const trackedChanges = ({ projection }: Call): PendingFile[] =>
  projection.files.filter((file) => isVersioned(file) && isDirty(file));

/** What goes off the disk while the command runs, if it stashes by itself. It comes back afterwards. */
export function autostash(call: Call, kind: 'merge' | 'rebase'): FootprintParts['discards'] {
  const { given, settings, subcommand } = call;
  const changed = given.choice('autostash') === false ? [] : trackedChanges(call);
  if (changed.length === 0) return undefined;
  const forPull = subcommand === 'pull' ? settings.isOn('pull.autoStash') : undefined;
  if (!(given.choice('autostash') ?? forPull ?? settings.isOn(`${kind}.autoStash`))) return undefined;
  return { how: 'autostash', files: changed.map((file) => versionOf(file, file.head)) };
}

/** Notes that commits arrive on HEAD, and returns the operation that they would land inside. */
export function receiveCommits({ projection, refs }: Call, count = Infinity): Operation | undefined {
  const { base, fresh } = projection.head.tip;
  projection.head.tip = { base, fresh: fresh + count };
  projection.written = true;
  refs.spread = true;
  return projection.operation;
}
