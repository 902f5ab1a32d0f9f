import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Edit } from '../install/edits.ts';
import { addTo } from '../model/lists.ts';
import { printable } from '../model/text.ts';
import { isWithin, realPath, shortPath } from '../platform/paths.ts';
import { homeDir } from '../platform/places.ts';
import { colours, table } from './output.ts';

function shown(path: string): string {
  const here = realPath('.');
  if (isWithin(here, path)) return shortPath(here, path);
  return isWithin(homeDir(), path) ? `~/${shortPath(homeDir(), path)}` : path;
}

function sharedFolder(paths: string[]): string {
  let folder = paths[0] ?? '/';
  while (!paths.every((path) => isWithin(folder, path))) folder = dirname(folder);
  return folder;
}

function verb({ path, content }: Edit): string {
  if (content === undefined) return colours.red('remove');
  return existsSync(path) ? colours.yellow('change') : colours.green('add');
}

/** One row for each thing that changes. Call it before the edits are made. */
export function listEdits(edits: Edit[]): string {
  if (edits.length === 0) return '  nothing to change';
  const groups = new Map<string, Edit[]>();
  for (const edit of edits) addTo(groups, edit.what, edit);
  const rows = [...groups].map(([what, group]) => [
    verb(group[0]!),
    printable(shown(sharedFolder(group.map(({ path }) => path)))),
    colours.dim(printable(what)),
  ]);
  return table(rows, '  ');
}
