import { join, resolve } from 'node:path';
import { flatMap } from '../../model/lists.ts';
import { listFolder } from '../../platform/disk.ts';
import { pathIn } from '../../platform/paths.ts';
import { homeDir } from '../../platform/places.ts';
import { environment } from '../../platform/scope.ts';
import type { LogRef } from '../agent.ts';

export const entriesOf = (folder: string): string[] => listFolder(folder).map((name) => `${folder}/${name}`);

/** The logs in a folder whose names match a pattern. Its first group is the session's id. */
export const logsNamed = (folder: string, pattern: RegExp): LogRef[] =>
  flatMap(listFolder(folder), (name) => {
    const id = pattern.exec(name)?.[1];
    return id ? [{ id, path: `${folder}/${name}` }] : [];
  });

/** The folder that a variable names, if it is set. */
export function namedBy(variable: string): string[] {
  const value = environment()[variable];
  return value ? [resolve(value.replace(/^~(?=\/|$)/, homeDir))] : [];
}

/** The home in which our hooks are installed. */
export const homeFrom = (variable: string, usual: string): string => namedBy(variable)[0] ?? join(homeDir(), usual);

/** The usual home counts even when a variable names another: peers may have been started without the variable. */
export const homesFrom = (variable: string, usual: string): string[] => [
  ...namedBy(variable),
  pathIn(homeDir(), usual),
];
