import type { Effects } from '../model/activity.ts';
import { realPath } from '../platform/paths.ts';
import { coverEverything } from './excerpt.ts';
import { follow } from './interpret.ts';

/** What a logged command did. Its globs stay patterns, since the files that they matched may be gone. */
export function effectsOf(text: string, cwd: string): Effects {
  const { effects, flow } = follow(text, cwd, 'logged').trace;
  const folders = [...new Set([cwd, ...effects.folders])].map((folder) => realPath(folder));
  const reads = [...new Set(effects.reads)];
  const partly = reads
    .map((path) => [path, flow.shownLines(path)] as const)
    .filter(([, lines]) => !coverEverything(lines));
  const shown = partly.length > 0 && { shown: Object.fromEntries(partly) };
  return { ...effects, reads, ...shown, folders: [...new Set(folders)] };
}

/** Where a shell that started in `cwd` stands once it has run the text. Undefined if that cannot be known. */
export const folderAfter = (text: string, cwd: string): string | undefined => follow(text, cwd, 'logged').cwd;
