// The few lines that go in an agent's own folder. They load the real plugin, and do nothing once that is gone.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Failure } from '../../model/failure.ts';
import { readText } from '../../platform/disk.ts';
import { realPath } from '../../platform/paths.ts';
import { hooksDir } from '../../platform/places.ts';
import type { FileEdit } from '../hooks.ts';

const HEADER = '// Written by `elbowroom init`, and removed by `elbowroom uninstall`.';

export interface PluginLoader {
  agent: string;
  path: string;
  /** Exports `start` in the way that the agent expects. */
  exports: string;
}

function loaderText({ agent, exports }: PluginLoader): string {
  const url = JSON.stringify(pathToFileURL(join(hooksDir(), 'plugins', `${agent}.mjs`)).href);
  return `${HEADER}
async function start(host) {
  try {
    return (await import(${url})).default(host);
  } catch {
    return undefined;
  }
}
${exports}
`;
}

export function planPluginLoader(wanted: boolean, loader: PluginLoader): FileEdit[] {
  const current = readText(loader.path);
  if (current !== undefined && !current.startsWith(HEADER)) {
    if (!wanted) return [];
    throw new Failure('failed', `${loader.path} was left alone: elbowroom did not write it`, [
      'Give that file another name, then run this again.',
    ]);
  }
  const content = wanted ? loaderText(loader) : undefined;
  return content === current ? [] : [{ path: realPath(loader.path), content, what: `the plugin for ${loader.agent}` }];
}
