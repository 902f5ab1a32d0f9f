// Spells out offered commands. Each has real paths, and works from any folder.
import { basename } from 'node:path';
import { isKnown, UNKNOWN_MARK } from '../../git/arguments.ts';
import type { MessageOffer } from '../../model/finding.ts';
import { shellCommand, shellWord } from '../../model/text.ts';
import type { Stake } from '../../model/verdict.ts';
import { hasRawBytes } from '../../platform/file-names.ts';
import { shortPath } from '../../platform/paths.ts';
import type { Facts } from '../rule.ts';

/** More paths than this make a command that nobody can check. */
export const MOST_PATHS = 200;
const MOST_ASKED = 3;

const looksLikePattern = (path: string): boolean => /^:|[*?[\\]/.test(path);

/** A pathspec that git takes for just this absolute path. Node mangles an argument that is not UTF-8, so `?` stands for each such byte. */
export function pathspecOf({ footprint }: Facts, path: string): string {
  const name = shortPath(footprint.worktree?.root, path);
  if (hasRawBytes(name)) return `:(top,glob)${name.replace(/[*?[\\]/g, '\\$&').replace(/\p{Cs}/gu, '?')}`;
  return looksLikePattern(path) ? `:(top,literal)${name}` : path;
}

/** A word that only the caller's shell can work out is given back to it as it was typed. */
const spell = (word: string): string => (isKnown(word) ? shellWord(word) : word.slice(0, -UNKNOWN_MARK.length));

export function elbowroom({ footprint, forOffers }: Facts, args: string[]): string {
  const root = footprint.worktree?.root;
  const change = root && forOffers.isElsewhere() ? `cd ${shellWord(root)} && ` : '';
  return change + [forOffers.program(), ...args].map(spell).join(' ');
}

export function git({ footprint }: Facts, args: string[], paths?: string[]): string {
  const root = footprint.worktree?.root ?? '.';
  const named = paths?.slice(0, MOST_PATHS).map((path) => shortPath(root, path));
  const literally = named?.some(looksLikePattern) ? ['--literal-pathspecs'] : [];
  return shellCommand(['git', '-C', root, ...literally, ...args, ...(named ? ['--', ...named] : [])]);
}

export function ask(about: MessageOffer['about'], atStake: Stake[], subject?: string): MessageOffer {
  const [first] = atStake;
  const owners = [...new Set(atStake.flatMap((stake) => stake.owners))].slice(0, MOST_ASKED);
  return { kind: 'ask', about, owners, subject: subject ?? (first?.path ? basename(first.path) : (first?.what ?? '')) };
}
