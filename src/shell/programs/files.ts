// Programs that copy, move and remove whole files.
import { join } from 'node:path';
import { statOf } from '../../platform/disk.ts';
import { realPath } from '../../platform/paths.ts';
import { walkFolder } from '../disk.ts';
import { OPAQUE, SILENT, type Scope } from '../scope.ts';
import type { Place } from '../trace.ts';
import { readOptions, type Options } from './options.ts';
import { unknownProgram, type Program, type Programs } from './program.ts';
import { inside, transfersOf } from './transfer.ts';

const VALUED = 't S target-directory suffix';

const isFolder = (place: Place | undefined, scope: Scope): boolean =>
  place !== undefined && scope.trace.disk.kindOf(place.path) === 'folder';

const exists = (place: Place | undefined, scope: Scope): boolean =>
  place !== undefined && scope.trace.disk.kindOf(place.path) !== 'absent';

/** With no terminal to answer from, a question counts as a no. */
const keepsExisting = (options: Options): boolean =>
  options.has('n no-clobber ignore-existing') ||
  (options.has('i interactive') && !options.has('f force')) ||
  options.values('update').some(({ text }) => text.startsWith('none'));

function copyFile(from: Place | undefined, to: Place | undefined, keeps: boolean, scope: Scope): void {
  if (!keeps || !exists(to, scope)) scope.trace.copy(from, to);
  else if (!scope.trace.upcoming) scope.trace.couldWrite();
}

/** A folder is merged into its destination, so only the files that it holds are overwritten. */
function copyFolder(from: Place, to: Place, keeps: boolean, scope: Scope): void {
  const { trace } = scope;
  if (trace.upcoming && !exists(to, scope)) {
    trace.disk.set(to.path, 'folder');
    trace.write(to, 'overwrite', from);
    return trace.disturb();
  }
  const isWhole = walkFolder(from.path, (path, entry) => {
    if (!entry.isDirectory()) copyFile({ path: join(from.path, path) }, { path: join(to.path, path) }, keeps, scope);
    return entry.name !== '.git' && entry.name !== 'node_modules';
  });
  if (!isWhole) trace.couldWrite();
}

const cp: Program = ({ args, scope }) => {
  const options = readOptions(args, VALUED);
  if (options.has('parents')) scope.trace.couldWrite();
  for (const { source, to } of options.has('parents') ? [] : transfersOf(options, scope)) {
    const from = scope.file(source);
    const target = to && !to.glob ? { path: realPath(to.path) } : to;
    if (target?.path === '/dev/null') continue;
    if (from && target && isFolder(from, scope)) {
      if (options.has('r R a recursive archive')) copyFolder(from, target, keepsExisting(options), scope);
    } else if (isFolder(target, scope)) scope.trace.couldWrite();
    else if (!from || exists(from, scope) || !scope.trace.knowsDisk)
      copyFile(from, target, keepsExisting(options), scope);
  }
  return SILENT;
};

const mv: Program = ({ args, scope }) => {
  const options = readOptions(args, VALUED);
  const { trace } = scope;
  for (const { source, to } of transfersOf(options, scope)) {
    const from = scope.entry(source);
    if (keepsExisting(options) && trace.upcoming && exists(to, scope)) continue;
    if (!from || !to) trace.couldWrite();
    if (!from) trace.copy(undefined, isFolder(to, scope) ? undefined : to);
    // Without a destination, a move would be judged as a deletion.
    else if (to || !trace.upcoming) trace.remove(from, isFolder(from, scope), to);
  }
  return SILENT;
};

const mkdir: Program = ({ args, scope }) => {
  for (const operand of readOptions(args, 'm o g mode').operands) {
    const place = scope.file(operand);
    if (!place) scope.trace.disturb();
    else if (!exists(place, scope)) scope.trace.disk.set(place.path, 'folder');
  }
  return SILENT;
};

const install: Program = (call) => {
  const { args, scope } = call;
  const options = readOptions(args, `${VALUED} m o g mode owner group`);
  if (options.has('d directory')) return mkdir(call);
  for (const { source, to } of transfersOf(options, scope)) scope.trace.copy(scope.file(source), to);
  return SILENT;
};

const ln: Program = ({ args, scope }) => {
  const options = readOptions(args, VALUED);
  const last = scope.entry(options.operands.at(-1));
  const replacesLink = options.has('n no-dereference') && last && statOf(last.path)?.isSymbolicLink();
  for (const { to } of transfersOf(options, scope))
    copyFile(undefined, replacesLink ? last : to, !options.has('f force'), scope);
  // Paths that lead through the new link cannot be resolved yet.
  scope.trace.disturb();
  return SILENT;
};

const rm: Program = ({ name, args, scope }) => {
  const options = readOptions(args);
  const recursive = name === 'rimraf' || name.startsWith('trash') || options.has('r R recursive');
  for (const operand of options.operands) {
    if (/(^|\/)\.\.?\/?$|^$/.test(operand.text)) continue;
    const place = scope.entry(operand);
    if (recursive || !place || !statOf(place.path)?.isDirectory()) scope.trace.remove(place, recursive);
  }
  return SILENT;
};

function removeExtraneous(from: Place, to: Place, scope: Scope): void {
  walkFolder(to.path, (path, entry) => {
    if (exists({ path: join(from.path, path) }, scope)) return true;
    scope.trace.remove({ path: join(to.path, path) }, entry.isDirectory());
    return false;
  });
}

const rsync: Program = (call) => {
  const { scope } = call;
  const options = readOptions(call.args, 'e f rsh filter exclude include exclude-from include-from files-from chmod');
  const destination = options.operands.at(-1);
  if (options.has('n dry-run list-only') || /^[^/]+:/.test(destination?.text ?? '')) return OPAQUE;
  const folder = scope.file(destination);
  const isSelective = options.has(
    'f F C R u filter exclude include exclude-from include-from files-from relative update',
  );
  if (!folder || isSelective) return unknownProgram(call);
  const sources = options.operands.slice(0, -1);
  for (const source of sources) {
    const from = scope.file(source);
    const keeps = options.has('ignore-existing');
    if (!from || !exists(from, scope)) scope.trace.couldWrite();
    else if (!isFolder(from, scope)) {
      const goesInside = isFolder(folder, scope) || destination?.text.endsWith('/');
      copyFile(from, goesInside ? inside(folder, source) : folder, keeps, scope);
    } else if (options.has('r a recursive archive')) {
      const to = (source.text.endsWith('/') ? folder : inside(folder, source)) ?? folder;
      if (options.has('delete delete-before delete-during delete-after') && sources.length === 1) {
        if (scope.trace.knowsDisk) removeExtraneous(from, to, scope);
        else scope.trace.couldWrite();
      }
      copyFolder(from, to, keeps, scope);
    }
  }
  return OPAQUE;
};

export const FILE_PROGRAMS: Programs = {
  cp,
  mv,
  mkdir,
  install,
  ln,
  rsync,
  'rm unlink rimraf trash trash-put': rm,
};
