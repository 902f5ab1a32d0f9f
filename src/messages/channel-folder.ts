import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Config } from '../config/config.ts';
import { keyOf } from '../files/key.ts';
import type { Repository } from '../model/worktree.ts';
import { readText, statOf } from '../platform/disk.ts';
import { realPath } from '../platform/paths.ts';
import { dataDir, homeDir } from '../platform/places.ts';

export const README = 'README.md';
export const MOVED = 'MOVED.md';

/** The key keeps two repositories of one name apart. */
function ownChannel({ commonDir }: Repository): string {
  const name = basename(basename(commonDir).startsWith('.') ? dirname(commonDir) : commonDir, '.git');
  const slug = name.replace(/[^\w.-]+/g, '-').replace(/^[.-]+/, '') || 'repository';
  return join(dataDir(), 'channels', `${slug.slice(0, 100)}-${keyOf(commonDir).slice(0, 8)}`);
}

/** The repository's own channel, then those that the user's configuration names. */
export const channelsOf = (repository: Repository | undefined, config: Config): string[] => [
  ...new Set([...(repository ? [ownChannel(repository)] : []), ...config.channels]),
];

/** `MOVED.md` is free text: this takes the first path in it that is a folder, else the first name of a sibling. */
function successorOf(folder: string, visited: string[]): string | undefined {
  const text = readText(join(folder, MOVED)) ?? '';
  const spans = [...text.matchAll(/`([^`\n]+)`/g)].map((match) => match[1] ?? '');
  const words = [...spans, ...text.split(/[\r\n]+/), ...text.split(/[\s`"'()<>[\]*,;]+/)]
    .map((word) => word.trim().replace(/[.:]$/, ''))
    .filter((word) => /[\p{L}\p{N}]/u.test(word));
  const paths = words.filter((word) => /^(~|\.\.)?\//.test(word)).map((word) => word.replace(/^~/, homeDir));
  const siblings = words.filter((word) => !word.includes('/')).map((word) => `../${word}`);
  return [...paths, ...siblings]
    .map((path) => realPath(folder, path))
    .find((path) => !visited.includes(path) && statOf(path)?.isDirectory());
}

/** Every folder that the channel has had, and the one to write in: undefined if it moved to where none is found. */
export function followMoves(channel: string): { folders: string[]; current?: string } {
  const folders: string[] = [];
  for (let folder: string | undefined = realPath(channel); folder; folder = successorOf(folder, folders)) {
    folders.push(folder);
    if (!existsSync(join(folder, MOVED))) return { folders, current: folder };
  }
  return { folders };
}
