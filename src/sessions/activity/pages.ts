// A session's history is cached in pages. What is said about a page tells whether a question needs it at all.
import { dirname } from 'node:path';
import { keyOf } from '../../files/key.ts';
import { worktreeOf } from '../../git/locate.ts';
import type { Touch } from '../../model/activity.ts';
import { subcommandOf } from '../../model/git-words.ts';
import { flatMap } from '../../model/lists.ts';
import { pathKey } from '../../platform/paths.ts';
import { pathsOf } from './entries.ts';

export interface Page {
  /** Absent for the newest entries, which are kept with the summary. */
  name?: string;
  from: number;
  to: number;
  /** The `pageKey` of all that it touches, with spaces between. */
  keys: string;
  /** The git subcommands that it runs. A page that an earlier release cached does not say. */
  git?: string[];
}

/** When a session last edited a file, or ran a command, in each worktree (or folder outside any). */
export type Places = Record<string, { edit?: number; command?: number }>;

const MAX_PLACES = 100;

/** A short key will do, because a collision only means that a page is read in vain. */
export const pageKey = (path: string): string => keyOf(pathKey(path)).slice(-6);

const gitSubcommandsOf = (touch: Touch): string[] =>
  touch.kind === 'command' ? touch.effects.git.map(({ args }) => subcommandOf(args)) : [];

export const describePage = (touches: Touch[], name?: string): Page => ({
  name,
  from: touches.reduce((from, { at }) => Math.min(from, at), Number.MAX_SAFE_INTEGER),
  to: touches.reduce((to, { endedAt }) => Math.max(to, endedAt ?? Number.MAX_SAFE_INTEGER), 0),
  keys: [...new Set(flatMap(touches, pathsOf))].map(pageKey).join(' '),
  git: [...new Set(flatMap(touches, gitSubcommandsOf))],
});

/** Remembers its answers, so make a new one for each look. */
export function rootFinder(): (folder: string) => string | undefined {
  const roots = new Map<string, string | undefined>();
  return (folder) => {
    if (!roots.has(folder)) roots.set(folder, worktreeOf(folder)?.root);
    return roots.get(folder);
  };
}

export function withPlaces(earlier: Places, touches: Touch[], rootOf: (folder: string) => string | undefined): Places {
  const places = new Map(Object.entries(earlier).map(([place, times]) => [place, { ...times }]));
  for (const touch of touches) {
    if (touch.kind === 'read') continue;
    for (const folder of touch.kind === 'edit' ? [dirname(touch.path)] : touch.effects.folders) {
      const place = rootOf(folder) ?? folder;
      const times = places.get(place) ?? {};
      times[touch.kind] = Math.max(times[touch.kind] ?? 0, touch.endedAt ?? touch.at);
      places.set(place, times);
    }
  }
  const lastUse = ({ edit = 0, command = 0 }: Places[string]): number => Math.max(edit, command);
  return Object.fromEntries([...places].sort(([, a], [, b]) => lastUse(a) - lastUse(b)).slice(-MAX_PLACES));
}
