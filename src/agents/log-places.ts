import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import picomatch from 'picomatch';
import type { Config } from '../config/config.ts';
import { listFolder } from '../platform/disk.ts';
import type { Agent } from './agent.ts';

export interface LogPlaces {
  homes: string[];
  roots: string[];
}

/** Each part of the path may be a pattern for one level of folders. */
function expand(pattern: string): string[] {
  if (existsSync(pattern) || !picomatch.scan(pattern).isGlob) return [resolve(pattern)];
  let folders = ['/'];
  for (const part of resolve(pattern).split('/').filter(Boolean)) {
    const matches = picomatch.scan(part).isGlob && picomatch(part, { dot: true });
    const namesIn = (folder: string): string[] =>
      matches ? listFolder(folder).filter((name) => matches(name)) : [part];
    folders = folders.flatMap((folder) => namesIn(folder).map((name) => join(folder, name)));
  }
  return folders;
}

/** Where to look for an agent's sessions, by the environment and the user's `logRoots`. */
export function logPlacesOf(agent: Agent, config: Config): LogPlaces {
  const configured = (config.logRoots[agent.name] ?? []).flatMap(expand);
  const homes = [...new Set([...agent.homes(), ...configured])].sort();
  // A configured folder with no log folder in it may be a log folder itself.
  const direct = configured.filter(
    (home) => !agent.logRoots([home]).some((root) => root.startsWith(home) && existsSync(root)),
  );
  return { homes, roots: [...new Set([...agent.logRoots(homes), ...direct])].sort() };
}
