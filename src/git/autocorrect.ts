import { distance } from 'fastest-levenshtein';
import type { Worktree } from '../model/worktree.ts';
import { tryGit } from './run.ts';
import type { Settings } from './settings.ts';

const letters = (word: string): string => [...word].sort().join('');

/** The command that `help.autocorrect` would run in place of a typo. Close to git's choice, which it cannot be asked for. */
export function autocorrect(worktree: Worktree, settings: Settings, typed: string): string | undefined {
  if (!settings.isOn('help.autocorrect') || /^(never|prompt|show)$/.test(settings.get('help.autocorrect') ?? '')) {
    return undefined;
  }
  const names = tryGit(worktree, ['--list-cmds=main,others,alias'])?.trim().split('\n') ?? [];
  if (names.includes(typed)) return undefined;
  // Git counts swapped letters as the smallest slip, and a missing letter as the next.
  const slip = (name: string): number =>
    distance(name, typed) - (letters(name) === letters(typed) ? 1.5 : name.length > typed.length ? 0.25 : 0);
  const [best, second] = [...new Set(names)].sort((a, b) => slip(a) - slip(b));
  return best && second && slip(best) <= 2 && slip(best) < slip(second) ? best : undefined;
}
