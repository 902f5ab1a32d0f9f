// The working files that a git command names. What it would destroy is asked of git itself, in src/footprint.
import { rearranged } from '../excerpt.ts';
import { literal, type Field } from '../field.ts';
import { escapeGlob } from '../globs.ts';
import { readFiles } from '../redirects.ts';
import type { Scope } from '../scope.ts';
import type { Place } from '../trace.ts';
import { readOptions } from './options.ts';
import { transfersOf } from './transfer.ts';

const VALUED = new Map([
  ['restore', 's source'],
  ['clean', 'e exclude'],
]);
const NAMES_FILES = 'rm mv restore checkout switch reset clean diff apply am'.split(' ');
const NO_LINES = 'stat numstat shortstat name-only name-status quiet check cached staged';

function placesOf(pathspecs: Field[], scope: Scope): Place[] {
  // With exclusions and other magic, only git can tell which files are meant.
  if (pathspecs.some(({ text }) => /^:(?!\/)/.test(text))) return [];
  return pathspecs.flatMap((field) => {
    if (field.text.startsWith(':/')) {
      const root = scope.cwd && scope.trace.disk.worktreeRoot(scope.cwd);
      return root ? placesOf([literal(`${root}/${field.text.slice(2)}`)], scope) : [];
    }
    if (field.pattern !== undefined || !field.text.includes('*')) return scope.entry(field) ?? [];
    // Git's own star reaches into sub-folders.
    const pattern = escapeGlob(field.text)
      .replaceAll('\\*', '*')
      .replace(/(^|\/)\*(?=[^/*]*$)/, '$1**/*');
    return scope.entry({ text: field.text, pattern }) ?? [];
  });
}

/** After `--` everything is a path. Without it, so is what exists on the disk. */
function pathsAmong(args: Field[], operands: Field[], scope: Scope): Field[] {
  const separator = args.findIndex(({ text }) => text === '--');
  if (separator >= 0) return args.slice(separator + 1);
  return operands.filter((field) =>
    placesOf([field], scope).some(({ path, glob }) => glob || scope.trace.disk.kindOf(path) !== 'absent'),
  );
}

export function noteGitFiles(subcommand: string, args: Field[], scope: Scope): void {
  if (!NAMES_FILES.includes(subcommand)) return;
  const { trace } = scope;
  const revert = (pathspecs: Field[]): void => {
    for (const place of placesOf(pathspecs, scope)) trace.effects.targets.push({ ...place, how: 'revert' });
  };
  const everything = [literal(':/')];
  // One flag decides, so the option parser need not be loaded.
  if (subcommand === 'reset') return revert(args.some(({ text }) => text === '--hard') ? everything : []);
  const options = readOptions(args, VALUED.get(subcommand) ?? 'b B orphan');
  if (options.has('n dry-run p patch h help') && subcommand !== 'diff') return;
  switch (subcommand) {
    case 'rm':
      if (!options.has('cached')) for (const place of placesOf(options.operands, scope)) trace.noteRemoval(place);
      return;
    case 'mv':
      for (const { source, to } of transfersOf(options, scope)) {
        const from = scope.entry(source);
        if (from) trace.noteRemoval(from, to);
      }
      return;
    case 'restore':
      return revert(options.has('W worktree') || !options.has('S staged') ? options.operands : []);
    case 'checkout': {
      const paths = pathsAmong(args, options.operands, scope);
      return revert(paths.length === 0 && options.has('f force') ? everything : paths);
    }
    case 'switch':
      return revert(options.has('f force discard-changes') ? everything : []);
    case 'clean':
      return revert(options.operands.length > 0 ? options.operands : [literal('.')]);
    case 'diff':
      if (!options.has(NO_LINES)) readFiles(pathsAmong(args, options.operands, scope), scope, rearranged);
      return;
    case 'apply':
    case 'am':
      if (!options.has('check stat numstat cached')) trace.couldWrite();
  }
}
