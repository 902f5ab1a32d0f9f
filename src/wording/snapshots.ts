// What the guard says about files that no snapshot holds.
import type { Config } from '../config/config.ts';
import { addTo } from '../model/lists.ts';
import { printable } from '../model/text.ts';
import { shortPath } from '../platform/paths.ts';
import type { Unsaved } from '../snapshots/save.ts';
import { firstFew } from './names.ts';

const REASONS: Record<Unsaved['why'], string> = {
  'too-large': 'too large to save',
  bulk: 'too large to save: thousands of untracked files',
  failed: 'could not be read or stored',
  'out-of-time': 'no time was left to save',
};

export const whyUnsaved = (why: Unsaved['why']): string => REASONS[why];

export const listPaths = (root: string | undefined, paths: string[]): string =>
  printable(firstFew(paths.map((path) => shortPath(root, path))).join(', '));

function listWithReasons(root: string | undefined, unsaved: Unsaved[]): string {
  const byReason = new Map<Unsaved['why'], string[]>();
  for (const { path, why } of unsaved) addTo(byReason, why, path);
  return [...byReason].map(([why, paths]) => `${listPaths(root, paths)} (${whyUnsaved(why)})`).join('; ');
}

/** For a question, before the command runs. */
export const cannotBeSaved = (root: string | undefined, unsaved: Unsaved[]): string =>
  `There would be no way to bring back ${listWithReasons(root, unsaved)}.`;

export const unsavedNote = (root: string | undefined, unsaved: Unsaved[]): string =>
  `elbowroom: note [snapshot]: there is no snapshot of ${listWithReasons(root, unsaved)}.`;

export const tooLargeNote = ({ snapshots }: Config, root: string, paths: string[]): string =>
  `elbowroom: note [too-large]: no snapshots are kept of ${listPaths(root, paths)}: over ${snapshots.maxFileMegabytes} MB (snapshots.maxFileMegabytes).`;
