// Carries the flags of `git commit` over to `elbowroom commit`.
import { resolve } from 'node:path';
import { type Arguments, isKnown, parseArguments, UNKNOWN_MARK } from '../../git/arguments.ts';
import { printable } from '../../model/text.ts';
import type { GitStep } from './offer-facts.ts';

/** These choose the files, which the offer does with paths, or change only what git prints or its editor shows. */
const NOT_NEEDED = 'a|all i|include o|only v|verbose status pathspec-from-file= pathspec-file-nul u|untracked-files=?';
const OTHERS = `m|message= F|file= C|reuse-message= amend e|edit n verify s|signoff S|gpg-sign=? author= date= trailer= fixup=
  allow-empty allow-empty-message q|quiet c|reedit-message= t|template= squash= cleanup= reset-author p|patch post-rewrite`;

const PLAIN_FLAGS: Record<string, string> = {
  amend: '--amend',
  n: '--no-verify',
  signoff: '-s',
  'allow-empty': '--allow-empty',
  quiet: '-q',
};
const NEGATED_FLAGS = ['edit', 'verify', 'gpg-sign'];
const VALUE_FLAGS: Record<string, string> = {
  message: '-m',
  file: '-F',
  'reuse-message': '-C',
  author: '--author',
  date: '--date',
  trailer: '--trailer',
  fixup: '--fixup',
};

export interface CommitFlags {
  words: string[];
  notCarried: string[];
  /** Whether they give the commit a message. */
  hasMessage: boolean;
}

/** An unknown word is offered as it was typed, unless it spans lines or needs a variable that the blocked command set. */
function canBeOffered(value: string): boolean {
  const typed = value.slice(0, -UNKNOWN_MARK.length);
  return isKnown(value) || (printable(typed) === typed && /^"[^]*"$/.test(typed) && !/\$(?!\()/.test(typed));
}

/** A message file that the blocked command would have written does not exist, so its text is passed instead. */
function asOffered(
  name: string,
  value: string,
  step: GitStep,
  written: Map<string, string>,
): [string, string] | undefined {
  if (name !== 'file' || !isKnown(value)) return canBeOffered(value) ? [VALUE_FLAGS[name] ?? '', value] : undefined;
  const path = resolve(step.cwd, value);
  const text = value === '-' ? step.stdin : written.get(path);
  if (text !== undefined) return ['-m', text.trimEnd()];
  return value === '-' ? undefined : ['-F', path];
}

function carry(name: string, given: Arguments, step: GitStep, written: Map<string, string>): string[] | undefined {
  if (!given.has(name)) return NEGATED_FLAGS.includes(name) ? [`--no-${name}`] : [];
  if (name === 'verify') return [];
  if (name === 'gpg-sign') return [`-S${given.value(name)}`];
  if (name in PLAIN_FLAGS) return [PLAIN_FLAGS[name] ?? ''];
  if (!(name in VALUE_FLAGS)) return undefined;
  const pairs = given.values(name).map((value) => asOffered(name, value, step, written));
  return pairs.every((pair) => pair !== undefined) ? pairs.flat() : undefined;
}

/** @param without flags that the offer leaves out on purpose */
export function commitFlags(step: GitStep, written: Map<string, string>, without: string[] = []): CommitFlags {
  const given = parseArguments(step.args, `${NOT_NEEDED} ${OTHERS}`);
  const skipped = new Set([...(NOT_NEEDED.match(/[\w-]{2,}/g) ?? []), ...without]);
  const flags: CommitFlags = { words: [], notCarried: [...(given?.undeclared ?? [])], hasMessage: false };
  for (const name of given?.names().filter((one) => !skipped.has(one)) ?? []) {
    const words = carry(name, given as Arguments, step, written);
    if (words) flags.words.push(...words);
    else flags.notCarried.push(`--${name}`);
    flags.hasMessage ||= Boolean(words?.length) && ['message', 'file', 'reuse-message', 'fixup'].includes(name);
  }
  return flags;
}
