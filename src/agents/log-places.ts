import { existsSync } from 'node:fs';
import { join } from 'node:path';
import picomatch from 'picomatch';
import type { Config } from '../config/config.ts';
import { listFolder } from '../platform/disk.ts';
import { absolutePath, isWithin } from '../platform/paths.ts';
import type { Agent } from './agent.ts';

export interface LogPlaces {
  homes: string[];
  roots: string[];
}

/** Each part of the path may be a pattern for one level of folders. */
function expand(pattern: string): string[] {
  const path = absolutePath(pattern);
  if (existsSync(path) || !picomatch.scan(path).isGlob) return [path];
  const [root, ...parts] = path.split('/');
  let folders = [`${root}/`];
  for (const part of parts) {
    const matches = picomatch.scan(part).isGlob && picomatch(part, { dot: true });
    const namesIn = (folder: string): string[] =>
      matches ? listFolder(folder).filter((name) => matches(name)) : [part];
    folders = folders.flatMap((folder) => namesIn(folder).map((name) => join(folder, name)));
  }
  return folders;
}

const distinct = (paths: string[]): string[] => [...new Set(paths.map((path) => absolutePath(path)))].sort();

/** Where to look for an agent's sessions, by the environment and the user's `logRoots`. */
export function logPlacesOf(agent: Agent, config: Config): LogPlaces {
  const configured = (config.logRoots[agent.name] ?? []).flatMap(expand);
  const homes = distinct([...agent.homes(), ...configured]);
  // A configured folder with no log folder in it may be a log folder itself.
  const direct = configured.filter(
    (home) => !agent.logRoots([home]).some((root) => isWithin(home, root) && existsSync(root)),
  );
  return { homes, roots: distinct([...agent.logRoots(homes), ...direct]) };
}
