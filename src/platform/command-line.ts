// Questions about another process's command line that have an answer even where its arguments come joined by spaces.
import { statOf } from './disk.ts';
import type { CommandLine } from './system.ts';

const RUNTIME = /(^|[\\/])(node|nodejs|bun|deno)[\d.]*(\.exe)?$/i;

/** The path with which a text begins. Only the disk can tell whether a space is a part of it. */
export function leadingPath(text: string): string {
  const quoted = /^"(.*?)"/.exec(text)?.[1];
  if (quoted !== undefined) return quoted;
  const words = text.split(' ', 8);
  const prefixes =
    text.startsWith('/') && words.length > 1 ? words.map((_, at) => words.slice(0, at + 1).join(' ')) : [];
  return prefixes.find((path) => statOf(path)?.isDirectory() === false) ?? words[0] ?? '';
}

const textAfter = (text: string, path: string): string =>
  text.slice(text.indexOf(path) + path.length).replace(/^"? */, '');

/** What a process runs, which for a JavaScript runtime is its script. Joined arguments stay one string. */
export function invocationOf({ argv, commandLine }: CommandLine): { program: string; args: string[] } {
  const [first = ''] = argv;
  if (argv.length > 1) {
    const at = RUNTIME.test(first) ? argv.findIndex((arg, index) => index > 0 && !arg.startsWith('-')) : 0;
    return { program: argv[at]?.trim() ?? '', args: argv.slice(at + 1) };
  }
  const text = RUNTIME.test(first) ? textAfter(commandLine, first).replace(/^(-\S* +)*/, '') : undefined;
  const program = text === undefined ? first.trim() : leadingPath(text);
  return { program: program.replaceAll('\\', '/'), args: [textAfter(text ?? commandLine, program)].filter(Boolean) };
}

export const programOf = (command: CommandLine): string => invocationOf(command).program;

/** Whether a word is one of the arguments. A lone argument may be several that were joined. */
export const hasWord = (args: string[], word: string): boolean =>
  args.length === 1 ? ` ${args[0]} `.includes(` ${word} `) : args.includes(word);

export const mentions = (command: CommandLine, word: string): boolean => hasWord(invocationOf(command).args, word);
