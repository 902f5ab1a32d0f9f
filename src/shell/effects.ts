import type { Effects } from '../model/activity.ts';
import { realPath } from '../platform/paths.ts';
import { follow } from './interpret.ts';

/** What a logged command did. Its globs stay patterns, since the files that they matched may be gone. */
export function effectsOf(text: string, cwd: string): Effects {
  const { effects } = follow(text, cwd, 'logged');
  const folders = [...new Set([cwd, ...effects.folders])].map((folder) => realPath(folder));
  return { ...effects, reads: [...new Set(effects.reads)], folders: [...new Set(folders)] };
}
