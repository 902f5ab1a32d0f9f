import { isKnown } from '../../git/arguments.ts';
import { setIndex } from '../pending-file.ts';
import type { FootprintParts } from '../parts.ts';
import type { Call, Subcommand } from './call.ts';
import { resetFiles, resetStagedFiles } from './hard-reset.ts';
import { PATHSPEC_OPTIONS, pathspecsOf } from './pathspecs.ts';
import { unstage } from './restore.ts';
import { droppedBetween, expectedTip, tipOf } from './revisions.ts';
import { recurseIntoSubmodules } from './submodule.ts';

const MODES = ['soft', 'mixed', 'hard', 'merge', 'keep'] as const;
type Mode = (typeof MODES)[number];

function resetTo(call: Call, mode: Mode, revision?: string): FootprintParts[] {
  const { projection } = call;
  const tip = expectedTip(call, revision ?? 'HEAD');
  if (!tip) return [];
  const commits = droppedBetween(call, projection.head.branch, projection.head.tip, tip);
  const joins = projection.operation;
  if (joins?.kind !== 'rebase' && joins?.kind !== 'am') projection.operation = undefined;
  const files = mode === 'hard' ? resetFiles(projection, tip) : mode === 'merge' ? resetStagedFiles(projection) : [];
  if (mode === 'hard') projection.head.tip = tip;
  else projection.moveHead(tip);
  if (mode === 'mixed' || mode === 'keep') for (const file of projection.files) setIndex(file, file.head);
  // What the dropped commits held is now uncommitted.
  if (revision && (mode === 'soft' || mode === 'mixed')) projection.written = true;
  return [
    {
      discards: { how: 'reset', files, source: tip.base ? revision : undefined },
      drops: { how: 'reset', commits },
      joins,
    },
    ...(mode === 'hard' ? recurseIntoSubmodules(call) : []),
  ];
}

export const reset: Subcommand = {
  options: `${MODES.join(' ')} p|patch recurse-submodules=? ${PATHSPEC_OPTIONS}`,
  footprint(call) {
    const { given } = call;
    const mode = given.lastOf(...MODES) ?? 'mixed';
    const [first] = given.operands;
    const isRevision = (word: string): boolean =>
      mode !== 'mixed' || (isKnown(word) && tipOf(call, word) !== undefined);
    const revision = first && (given.dashesAt === undefined ? isRevision(first) : given.dashesAt) ? first : undefined;
    const pathspecs = pathspecsOf(call, given.operands.slice(revision ? 1 : 0));
    if (pathspecs?.length === 0 && !given.has('patch')) return resetTo(call, mode, revision);
    if (mode === 'mixed') unstage(call, pathspecs, revision ?? 'HEAD');
    // An unknown word after the revision may be an option, or nothing at all.
    return mode !== 'mixed' && !pathspecs ? resetTo(call, mode, revision) : undefined;
  },
};
