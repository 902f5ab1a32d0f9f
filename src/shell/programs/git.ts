import { basename } from 'node:path';
import { realPath } from '../../platform/paths.ts';
import { isKnown, literal, textOf, type Field } from '../field.ts';
import { OPAQUE, type Outcome, type Scope } from '../scope.ts';
import { noteGitFiles } from './git-files.ts';
import { readOptions } from './options.ts';
import { line } from './printers.ts';
import type { Program } from './program.ts';
import { MORE_ARGUMENTS } from './wrappers.ts';

const LOCATING = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR)$/;
const LEAVES_FILES = /^(status|diff|log|show|add|commit|branch|tag|fetch|push|remote|config|rev-parse|ls-files|grep)$/;

/** Undefined if a variable that says which repository or index is meant cannot be known. */
function gitEnvironment(scope: Scope): Record<string, string> | undefined {
  const entries = [...scope.exported]
    .filter((name) => name.startsWith('GIT_'))
    .map((name) => [name, textOf(scope.lookUp(name)[0])] as const);
  if (entries.some(([name, value]) => LOCATING.test(name) && !isKnown(value))) return undefined;
  return Object.fromEntries(entries.filter(([, value]) => isKnown(value)));
}

function noteNewRepository(subcommand: string, args: Field[], scope: Scope): void {
  const [first, second] = readOptions(args, 'b c o j initial-branch branch origin depth template filter').operands;
  const folder = subcommand === 'init' ? (first ?? literal('.')) : (second ?? literal(basename(textOf(first), '.git')));
  const place = scope.file(folder);
  if (!place) return;
  scope.trace.disk.addRepository(place.path);
  scope.trace.disk.set(place.path, 'folder');
}

/** `isGuess` is for a command that another program is only taken to run. */
function runGit(args: Field[], scope: Scope, isGuess: boolean): Outcome {
  const { trace, stdin } = scope;
  const global = readOptions(args, 'C c git-dir work-tree namespace config-env', { untilOperand: true });
  const [{ text: subcommand } = literal(''), ...rest] = global.rest;
  const inner = scope.subshell();
  for (const folder of global.values('C')) if (folder.text !== '') inner.cwd = inner.absolute(textOf(folder));
  const folder = inner.cwd && realPath(inner.cwd);
  // An absolute `-C` makes up for an unknown folder.
  const cwd = scope.cwd ? realPath(scope.cwd) : folder;
  const env = gitEnvironment(scope);
  const given = args.filter((field) => field !== MORE_ARGUMENTS);
  const texts = given.map(({ text, source }) => (isKnown(text) ? text : (source ?? '$?')));

  // The shim leaves commits to git's hooks, which do not see the command's text.
  const isUnsure = isGuess || args.some(({ text }) => !isKnown(text));
  const isLeftToShim = isUnsure && subcommand !== 'commit' && scope.hasShim && !scope.variables.has('PATH');

  if (cwd) trace.effects.git.push({ args: texts, cwd });
  if (folder) trace.effects.folders.push(folder);
  if (cwd && env && !(folder && trace.disk.isInNewRepository(folder))) {
    trace.intents.push({
      kind: 'git',
      args: texts,
      unknown: given.flatMap(({ text }, index) => (isKnown(text) ? [] : [index])),
      openEnded: given.length < args.length,
      cwd,
      env,
      ...(stdin !== '' && isKnown(stdin) && { stdin }),
      ...(isLeftToShim && { isLeftToShim }),
    });
  }

  if (subcommand === 'init' || subcommand === 'clone') noteNewRepository(subcommand, rest, inner);
  if (env && !env.GIT_WORK_TREE && !global.has('work-tree')) noteGitFiles(subcommand, rest, inner);
  if (!LEAVES_FILES.test(subcommand)) trace.disturb();
  const asksForRoot = subcommand === 'rev-parse' && rest.length === 1 && rest[0]?.text === '--show-toplevel';
  return asksForRoot && folder ? line(trace.disk.worktreeRoot(folder)) : OPAQUE;
}

export const git: Program = ({ args, scope }) => runGit(args, scope, false);

export const guessedGit = (args: Field[], scope: Scope): Outcome => runGit(args, scope, true);
