import { join } from 'node:path';
import { applyPatch, parsePatch, reversePatch, type StructuredPatch } from 'diff';
import { parseArguments } from '../../git/arguments.ts';
import type { FileVersion } from '../../model/footprint.ts';
import { isDirty, replaceOnDisk, UNKNOWN } from '../pending-file.ts';
import { holdsChanges, versionAt } from '../write.ts';
import type { Call, Subcommand } from './call.ts';
import { filesMatching, inputText, pathspecsOf } from './pathspecs.ts';

/** Git refuses a malformed patch too. */
function patchesIn(text: string): StructuredPatch[] {
  try {
    return parsePatch(text);
  } catch {
    return [];
  }
}

/** Each changed file as the reversed patch leaves it. */
function undone({ given, worktree, simulation }: Call, text: string): FileVersion[] {
  return patchesIn(text).flatMap((patch): FileVersion | [] => {
    const name = (patch.newFileName === '/dev/null' ? patch.oldFileName : patch.newFileName) ?? '';
    const path = join(worktree.root, ...name.split('/').slice(Number(given.value('p') ?? 1)));
    if (!holdsChanges(simulation, path)) return [];
    const now = versionAt(simulation, path);
    const left = now.kind === 'text' && applyPatch(now.text, reversePatch(patch));
    return left === false ? [] : { path, version: { kind: 'text', text: left } };
  });
}

/** A patch that does not exist yet most likely comes from the git command just before. */
function undoneUnseen(call: Call): FileVersion[] {
  const { subcommand = '', args = [] } = call.simulation.lastGit ?? {};
  if (/^(show|log|format-patch|stash)$/.test(subcommand)) return [];
  const operands = subcommand === 'diff' ? parseArguments(args, '')?.operands : undefined;
  const pathspecs = pathspecsOf(call, operands?.filter((word) => word !== 'HEAD') ?? []);
  const files = filesMatching(call, pathspecs).filter((file) => file.tracked && isDirty(file));
  return replaceOnDisk(files, (file) => (args.length > (pathspecs?.length ?? 0) ? file.head : file.index));
}

export const apply: Subcommand = {
  options: 'R|reverse cached index check stat numstat summary apply p= C= directory= exclude= include= whitespace=',
  footprint(call) {
    const { given, projection } = call;
    if (given.has('check', 'stat', 'numstat', 'summary') && !given.has('apply')) return undefined;
    projection.written = true;
    if (!given.has('reverse')) return undefined;
    if (given.has('cached')) {
      for (const file of projection.files) if (file.index !== file.head) file.index = UNKNOWN;
      return undefined;
    }
    const files = (given.operands.length > 0 ? given.operands : ['-']).flatMap((name) => {
      const text = inputText(call, name);
      return text === undefined ? undoneUnseen(call) : undone(call, text);
    });
    return { discards: { how: 'restore', files } };
  },
};
