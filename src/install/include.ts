// The only change to the repository's own configuration: two lines that include a file of ours.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../model/worktree.ts';
import type { Edit } from './edits.ts';

const HEADER = '[include]\n';
const SETTING = '\tpath = elbowroom/gitconfig';

function without(config: string): string {
  const unfinished = `\n${HEADER}${SETTING}`;
  if (config.endsWith(unfinished)) return config.slice(0, -unfinished.length);
  // `git config --add include.path` puts the user's own entries under our header, which then has to stay.
  return config
    .replace(/^\[include\]\r?\n\s*path = elbowroom\/gitconfig\r?\n(?=\s*(\[|$(?![^])))/m, '')
    .replace(/^[ \t]*path = elbowroom\/gitconfig\r?\n/m, '');
}

function including(config: string): string {
  const at = config.indexOf(SETTING);
  // The last `core.hooksPath` wins.
  if (at >= 0 && !/hookspath/i.test(config.slice(at))) return config;
  const rest = without(config);
  return rest.endsWith('\n') ? `${rest}${HEADER}${SETTING}\n` : `${rest}\n${HEADER}${SETTING}`;
}

function edit({ commonDir }: Repository, change: (config: string) => string): Edit {
  const path = join(commonDir, 'config');
  // latin1 gives back every byte as it was, whatever the real encoding.
  const content = Buffer.from(change(readFileSync(path, 'latin1')), 'latin1');
  return { path, content, what: 'the include of elbowroom/gitconfig' };
}

export const addInclude = (repository: Repository): Edit => edit(repository, including);
export const removeInclude = (repository: Repository): Edit => edit(repository, without);
