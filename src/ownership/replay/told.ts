// Whether a command was told a line's text, which shows in the words that the two have in common.
import type { Command } from '../../model/activity.ts';
import type { Strand } from '../../model/weave.ts';
import { wordsOf } from '../weave/lines.ts';

const commandWords = new WeakMap<Command, Set<string>>();

/** A longer word may also be joined to something else in the command, as in a pattern's `\bword`. */
export function holds(command: Command, word: string): boolean {
  const words =
    commandWords.get(command) ?? new Set(wordsOf(`${command.text} ${command.text.replace(/\\[nrt]/g, ' ')}`));
  commandWords.set(command, words);
  return words.has(word) || (word.length > 3 && command.text.includes(word));
}

/** The words that only one of two versions of a file has. */
export function wordsChangedBetween(olds: string[], news: string[]): Set<string> {
  const [before, after] = [new Set(olds.flatMap(wordsOf)), new Set(news.flatMap(wordsOf))];
  return new Set([...before, ...after].filter((word) => before.has(word) !== after.has(word)));
}

/**
 * The words that say most about who made a change: those that it brought, else those that it took away.
 * Words that the rest of the file has too count only where there are no others.
 */
export function keyWords({ text, removed }: Strand, counterpart: string, changedInFile: Set<string>): string[] {
  const [before = [], after = []] = (removed ? [text, counterpart] : [counterpart, text]).map(wordsOf);
  const brought = after.filter((word) => !before.includes(word));
  const words = brought.length > 0 ? brought : before.filter((word) => !after.includes(word));
  const rare = words.filter((word) => changedInFile.has(word));
  return rare.length > 0 ? rare : words;
}

/** From 0 to 1: how much of these words the command's text holds, by their length. */
export const shareHeld = (command: Command, words: string[]): number =>
  words.filter((word) => holds(command, word)).join('').length / (words.join('').length || 1);
