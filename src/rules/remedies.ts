// The next steps that rules offer. Each command has real paths, works from any folder, and passes the guard.
import { basename, dirname } from 'node:path';
import type { BranchMove } from '../model/footprint.ts';
import { plural, shellCommand, shellWord } from '../model/text.ts';
import type { NextStep, Stake } from '../model/verdict.ts';
import { shortPath } from '../platform/paths.ts';
import type { Situation } from './rule.ts';

/** More paths than this make a command that nobody can check. */
const MOST_PATHS = 200;

export function elbowroom({ footprint, setting }: Situation, args: string[]): string {
  const root = footprint.worktree?.root;
  return `${setting.isElsewhere && root ? `cd ${shellWord(root)} && ` : ''}${shellCommand([setting.program, ...args])}`;
}

export function git({ footprint }: Situation, args: string[], paths?: string[]): string {
  const root = footprint.worktree?.root ?? '.';
  const named = paths?.slice(0, MOST_PATHS).map((path) => shortPath(root, path));
  const literally = named?.some((path) => /^:|[*?[\\]/.test(path)) ? ['--literal-pathspecs'] : [];
  return shellCommand(['git', '-C', root, ...literally, ...args, ...(named ? ['--', ...named] : [])]);
}

export function ask({ setting }: Situation, atStake: Stake[], advice: string, question?: string): NextStep {
  const [first] = atStake;
  const text = question ?? `Are you done with ${first?.path ? basename(first.path) : first?.what}?`;
  const owners = [...new Set(atStake.flatMap((stake) => stake.owners))].slice(0, 3);
  return {
    advice,
    commands: owners.map((owner) => shellCommand([setting.program, 'send', setting.shortId(owner), text])),
  };
}

function messageArguments({ setting }: Situation, files: string[]): string[] {
  const { message, messageFile } = setting.commitMessage();
  if (message?.trim()) return message.startsWith('-') ? [`--message=${message}`] : ['-m', message];
  if (messageFile && messageFile !== '-') return ['-F', messageFile];
  return ['-m', `Update ${files.length === 1 ? basename(files[0] ?? '') : plural(files.length, 'file')}`];
}

/** Commits the files that the command would have, without peers' lines. Undefined if that leaves nothing. */
export function commitOwnLines(situation: Situation, advice: string): NextStep | undefined {
  const { footprint, setting } = situation;
  const all = setting.committable();
  const taken = setting.takenByCommand();
  const wanted = all.filter((file) => taken.has(file));
  const files = wanted.length > 0 || footprint.takes?.paths ? wanted : all;
  if (files.length === 0 || setting.isInOperation()) return undefined;
  const fewer = files.length > MOST_PATHS ? (footprint.takes?.paths ?? []) : files;
  const paths = files.length === all.length ? [] : fewer;
  return { advice, commands: [elbowroom(situation, ['commit', ...messageArguments(situation, files), ...paths])] };
}

/** The files among these in which every change is the caller's. */
export function whollyOwn({ changesOf, isOwn, peersAmong }: Situation, paths: string[]): string[] {
  return paths.filter((path) => {
    const changes = changesOf(path);
    return changes.length > 0 && changes.every(({ owners }) => isOwn(owners) && peersAmong(owners).length === 0);
  });
}

function worktreeArguments(path: string, { to, how, startPoint }: BranchMove): string[] {
  if (how === 'existing') return [path, to];
  if (how === 'detach' || how === 'orphan') return ['--detach', path, how === 'detach' ? to : 'HEAD'];
  return [how === 'reset' ? '-B' : '-b', to, path, ...(startPoint ? [startPoint] : [])];
}

export function addWorktree(situation: Situation, move?: BranchMove): NextStep {
  const target = move ?? { how: 'create', to: situation.setting.freeBranch('aside') };
  const { path, isInside } = situation.setting.worktreeFolder(target.to);
  const folder = shellWord(dirname(path));
  // Inside the checkout, the folder hides itself from `git add -A` and `git clean`.
  const hide = isInside ? `mkdir -p ${folder} && echo '*' >> ${folder}/.gitignore && ` : '';
  return {
    advice: 'Work in a worktree of your own:',
    commands: [hide + git(situation, ['worktree', 'add', ...worktreeArguments(path, target)])],
  };
}

export const restore = (situation: Situation, paths: string[]): NextStep => ({
  advice: 'A snapshot was saved. To bring it back:',
  commands: [elbowroom(situation, ['restore', ...[...new Set(paths)].slice(0, MOST_PATHS)])],
});
