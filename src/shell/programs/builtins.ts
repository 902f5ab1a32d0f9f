// Commands that change the shell's own state.
import { isAbsolute, resolve } from 'node:path';
import { testArguments } from '../conditions.ts';
import { isKnown, literal, textOf, UNKNOWN, UNKNOWN_FIELD, type Field } from '../field.ts';
import { OPAQUE, SILENT, SUCCESS, type Outcome, type Scope } from '../scope.ts';
import { readOptions } from './options.ts';
import { type Program, type Programs } from './program.ts';

const FAILURE: Outcome = { ok: false, out: '' };

export function changeFolder(field: Field | undefined, scope: Scope): Outcome {
  const { trace, cwd } = scope;
  const text = textOf(field);
  const base = isAbsolute(text) ? '/' : cwd;
  // `..` undoes the last step of the path as it was typed, even through a symlink.
  const folder = base && isKnown(text) ? resolve(base, text) : undefined;
  const place = folder ? scope.file(literal(folder)) : undefined;
  const exists = place !== undefined && trace.disk.kindOf(place.path) === 'folder';
  if (place && !exists && trace.knowsDisk) return FAILURE;
  scope.variables.set('OLDPWD', [literal(cwd ?? UNKNOWN)]);
  // A logged command may have run in a folder that is gone by now.
  scope.cwd = exists || (place && !trace.upcoming) ? folder : undefined;
  return exists ? SUCCESS : SILENT;
}

const cd: Program = ({ args, scope }) => {
  const [target = scope.lookUp('HOME')[0]] = readOptions(args).operands;
  return changeFolder(target?.text === '-' ? scope.lookUp('OLDPWD')[0] : target, scope);
};

const pushd: Program = ({ args: [target], scope }) => {
  const { cwd } = scope;
  const { ok } = changeFolder(/^[-+]/.test(textOf(target)) ? UNKNOWN_FIELD : target, scope);
  if (ok !== false) scope.folderStack.push(cwd);
  return { ok, out: UNKNOWN };
};

const popd: Program = ({ scope }) => {
  scope.cwd = scope.folderStack.pop();
  return OPAQUE;
};

/** Assignments among the arguments have been made by now, and only their names are left. */
const declare: Program = ({ name, args, scope }) => {
  const options = readOptions(args);
  if (name === 'export' || options.has('x')) for (const { text } of options.operands) scope.exported.add(text);
  return SUCCESS;
};

const forget: Program = ({ name, args, scope }) => {
  if (name !== 'unset') scope.trace.flow.store(undefined, scope.piped);
  for (const { text } of args) {
    scope.variables.delete(text);
    if (name === 'unset') scope.exported.delete(text);
  }
  return SILENT;
};

const set: Program = ({ args, scope }) => {
  const texts = args.map(({ text }) => text);
  if (texts.includes('--')) scope.variables.set('@', args.slice(texts.indexOf('--') + 1));
  if (texts.some((text) => /^(-[a-z]*e[a-z]*|errexit)$/.test(text.slice(0, 20)))) scope.exitsOnError = true;
  if (texts.some((text) => /^\+[a-z]*[eo]/.test(text))) scope.exitsOnError = false;
  return SUCCESS;
};

const shift: Program = ({ args, scope }) => {
  const given = scope.lookUp('@');
  const isCounted = args.length === 0 && isKnown(textOf(given[0]));
  scope.variables.set('@', isCounted ? given.slice(1) : [UNKNOWN_FIELD]);
  return SILENT;
};

const jump =
  (kind: Scope['jump']): Program =>
  ({ scope }) => {
    scope.jump = kind;
    return SILENT;
  };

export const BUILTINS: Programs = {
  cd,
  pushd,
  popd,
  set,
  shift,
  'export declare typeset local readonly': declare,
  'unset read mapfile readarray getopts': forget,
  ': true': () => SUCCESS,
  false: () => FAILURE,
  test: ({ args, scope }) => ({ ok: testArguments(args.map(textOf), scope), out: '' }),
  '[': ({ args, scope }) => ({ ok: testArguments(args.slice(0, -1).map(textOf), scope), out: '' }),
  exit: jump('exit'),
  return: jump('return'),
  break: jump('break'),
  continue: jump('continue'),
};
