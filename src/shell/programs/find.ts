import type { Dirent, Stats } from 'node:fs';
import { statOf } from '../../platform/disk.ts';
import { walkFolder } from '../disk.ts';
import { literal, UNKNOWN, type Field } from '../field.ts';
import { MAX_ROUNDS } from '../limits.ts';
import type { Scope } from '../scope.ts';
import { FindExpression, type Action, type Found } from './find-expression.ts';
import type { Call, Program } from './program.ts';
import { fillIn, MORE_ARGUMENTS } from './wrappers.ts';

function typeOf(entry: Dirent | Stats): Found['type'] {
  if (entry.isDirectory()) return 'd';
  return entry.isSymbolicLink() ? 'l' : 'f';
}

/** False if the root cannot be known. In a huge tree, what lies shallowest is found. */
function search(root: Field, expression: FindExpression, scope: Scope): boolean {
  const place = scope.entry(root);
  const stat = place && statOf(place.path);
  if (!place || !stat) return place !== undefined && scope.trace.knowsDisk;
  const visit = (found: Found): boolean => {
    if (found.depth >= expression.minDepth) expression.test(found);
    return !found.pruned && found.depth < expression.maxDepth && !found.path.endsWith('/node_modules');
  };
  if (visit({ path: root.text, type: typeOf(stat), depth: 0 }) && stat.isDirectory()) {
    const prefix = root.text.replace(/\/?$/, '/');
    walkFolder(place.path, (path, entry) =>
      visit({ path: prefix + path, type: typeOf(entry), depth: path.split('/').length }),
    );
  }
  return true;
}

function perform({ name, command, batched, found }: Action, isExact: boolean, { scope, run }: Call): string {
  const paths = found.map(({ path }) => path);
  if (name.startsWith('-print'))
    return isExact ? paths.map((path) => path + (name === '-print' ? '\n' : '\0')).join('') : UNKNOWN;
  if (name === '-delete') {
    if (!isExact) scope.trace.couldWrite();
    else for (const { path, type } of found) if (type !== 'd') scope.trace.remove(scope.entry(literal(path)), false);
    return '';
  }
  const child = scope.subshell();
  if (name === '-execdir') child.cwd = undefined;
  if (isExact && paths.length === 0) return '';
  if (batched) run([...command.slice(0, -1), ...(isExact ? paths.map(literal) : [MORE_ARGUMENTS])], child);
  else
    for (const path of isExact && paths.length <= MAX_ROUNDS ? paths : [UNKNOWN])
      run(fillIn(command, '{}', path), child);
  return UNKNOWN;
}

export const find: Program = (call) => {
  const args = call.args.filter(({ text }, index) => index > 0 || !/^-[HLP]$/.test(text));
  const start = args.findIndex(({ text }) => /^[-(!]/.test(text));
  const roots = start < 0 ? args : args.slice(0, start);
  const expression = new FindExpression(args.slice(roots.length));
  const isExact =
    call.scope.trace.upcoming &&
    expression.isUnderstood &&
    (roots.length > 0 ? roots : [literal('.')]).every((root) => search(root, expression, call.scope));
  return { out: expression.actions.map((action) => perform(action, isExact, call)).join('') };
};
