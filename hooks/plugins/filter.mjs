// Tells, without parsing it, whether a shell command needs the gate. The answers err towards yes.
// ../agent-filter does the same in sh.
import { readFileSync } from 'node:fs';

const lists = readFileSync(new URL('../agent-words', import.meta.url), 'utf8').matchAll(/^(\w+)='(.*)'$/gm);
const WORDS = Object.fromEntries([...lists].map(([, name, words]) => [name, new Set(words.trim().split(' '))]));

/** Escapes and variables can spell any word. */
const SPELLS = /\\[a-z0-9\n]|\$'|=.*\$/s;
const REDIRECTS = />(?!>| ?(&[12-]|\/dev\/null)([\s;|&)]|$))/;

const partsOf = (command) =>
  command
    .replace(/["'\\]/g, '')
    .split(/[;&|()`\n]/)
    .map((part) => part.split(/[\s<>{}=,$]+/).filter(Boolean));

function isQuietGit(args, isPlain) {
  const [first, second] = args;
  if (first === '--no-pager' || first === '-P') return isQuietGit(args.slice(1), isPlain);
  if (first === '-C') return isPlain && isQuietGit(args.slice(2), isPlain);
  return WORDS.quiet_git.has(first) || WORDS.quiet_git.has(`${first}:${second}`);
}

export function mayHaveIntent(command) {
  if (command.length > 2000 || SPELLS.test(command) || REDIRECTS.test(command)) return true;
  // Only where nothing is quoted or expanded is the folder after `git -C` sure to be one word.
  const isPlain = !/["'\\$`=,{]/.test(command);
  const parts = partsOf(command);
  const flags = parts.flatMap((words) => words.filter((word) => word.startsWith('-'))).join('');
  const writes = (name) =>
    WORDS.writing.has(name) ||
    (WORDS.in_place.has(name) && flags.includes('i')) ||
    (WORDS.with_output.has(name) && /o/i.test(flags));
  return parts.some((words) =>
    words.some((word, index) => {
      const name = word.replace(/^.*\//, '');
      if (name === 'git') return !isQuietGit(words.slice(index + 1), isPlain);
      return name.startsWith('git-') || writes(name);
    }),
  );
}

export const willNeedStatus = (command) => [...WORDS.needs_status].some((word) => command.includes(`git ${word}`));

export const couldWrite = (command) => partsOf(command).some(([program]) => program && !WORDS.reading.has(program));
