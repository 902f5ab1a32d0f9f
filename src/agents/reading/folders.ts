import { join, resolve } from 'node:path';
import { listFolder } from '../../platform/disk.ts';
import { homeDir } from '../../platform/places.ts';
import { environment } from '../../platform/scope.ts';

export const entriesOf = (folder: string): string[] => listFolder(folder).map((name) => `${folder}/${name}`);

/** The folder that a variable names, if it is set. */
export function namedBy(variable: string): string[] {
  const value = environment()[variable];
  return value ? [resolve(value.replace(/^~(?=\/|$)/, homeDir))] : [];
}

/** The usual home counts even when a variable names another: peers may have been started without the variable. */
export const homesFrom = (variable: string, usual: string): string[] => [...namedBy(variable), join(homeDir(), usual)];
