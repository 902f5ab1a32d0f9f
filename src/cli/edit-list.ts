import { dirname } from 'node:path';
import type { Step } from '../files/edits.ts';
import type { Plan } from '../install/plan.ts';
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
  while (dirname(folder) !== folder && !paths.every((path) => isWithin(folder, path))) folder = dirname(folder);
  return folder;
}

const PAINTS = { add: colours.green, change: colours.yellow, remove: colours.red };

/** One row for each thing that changes. */
function listSteps(steps: Step[]): string {
  if (steps.length === 0) return '  nothing to change';
  const groups = new Map<string, Step[]>();
  for (const step of steps) addTo(groups, step.what, step);
  const rows = [...groups].map(([what, group]) => [
    PAINTS[group[0]!.verb](group[0]!.verb),
    printable(shown(sharedFolder(group.map(({ path }) => path)))),
    colours.dim(printable(what)),
  ]);
  return table(rows, '  ');
}

export function describePlan({ steps, skipped }: Plan): string {
  const warnings = skipped.map(
    (why) => `${colours.yellow('elbowroom: warning:')} an agent is left as it is: ${printable(why)}`,
  );
  return [listSteps(steps), ...warnings].join('\n');
}
