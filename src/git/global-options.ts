import { takesValue } from '../model/git-words.ts';
import type { GitIntent } from '../model/intent.ts';
import { realPath } from '../platform/paths.ts';
import { isKnown, UNKNOWN_MARK } from './arguments.ts';

/** A git command, with what came before the subcommand taken in. */
export interface CommandLine {
  /** After `-C`. */
  cwd: string;
  /** The command's `GIT_*` variables, and those that its options stand for. Never hand them all to git. */
  env: Record<string, string>;
  /** Settings given with `-c`, by lower-case key. */
  overrides: Record<string, string>;
  /** The subcommand and its arguments. Those that cannot be known end in `UNKNOWN_MARK`. */
  words: string[];
}

const ONLY_PRINTS = /^(-h|-v|--(help|version|exec-path|html-path|man-path|info-path|list-cmds=.*))$/;

/** Takes the global options off the front of `words`. Undefined if no subcommand runs, or nobody can tell where. */
export function takeGlobalOptions(line: CommandLine): CommandLine | undefined {
  const [env, overrides, words] = [{ ...line.env }, { ...line.overrides }, [...line.words]];
  let { cwd } = line;
  while (words[0]?.startsWith('-')) {
    const word = words.shift() ?? '';
    if (ONLY_PRINTS.test(word)) return undefined;
    const [option, attached] = splitAtEquals(word);
    const value = attached ?? (takesValue(option) ? words.shift() : '') ?? '';
    if (/^(-C|--git-dir|--work-tree)$/.test(option) && !isKnown(value)) return undefined;
    if (option === '-C') cwd = realPath(cwd, value);
    else if (option === '--git-dir') env.GIT_DIR = value;
    else if (option === '--work-tree') env.GIT_WORK_TREE = value;
    else if (option.endsWith('-pathspecs')) env[`GIT_${option.slice(2).replace('-', '_').toUpperCase()}`] = '1';
    else if (option === '-c' && isKnown(value)) {
      const [key, setting = 'true'] = splitAtEquals(value);
      overrides[key.toLowerCase()] = setting;
    }
  }
  return words[0] && isKnown(words[0]) ? { cwd, env, overrides, words } : undefined;
}

function splitAtEquals(word: string): [string, string?] {
  const at = word.indexOf('=');
  return at < 0 ? [word] : [word.slice(0, at), word.slice(at + 1)];
}

export function commandLineOf({ args, unknown, openEnded, cwd, env }: GitIntent): CommandLine | undefined {
  const words = args.map((word, at) => (unknown.includes(at) ? word + UNKNOWN_MARK : word));
  if (openEnded) words.push(`$paths${UNKNOWN_MARK}`);
  const overrides: Record<string, string> = {};
  for (const [name, key] of Object.entries(env)) {
    if (name.startsWith('GIT_CONFIG_KEY_')) overrides[key.toLowerCase()] = env[name.replace('KEY', 'VALUE')] ?? '';
  }
  return takeGlobalOptions({ cwd, env, overrides, words });
}
