// Formatters, lint fixes and codemods: programs that touch up files without being told the new text.
import { extname } from 'node:path';
import { filtered } from '../excerpt.ts';
import { literal, type Field } from '../field.ts';
import { readFiles, writeFile } from '../redirects.ts';
import { OPAQUE, type Scope } from '../scope.ts';
import { readOptions, type Options } from './options.ts';
import { unknownProgram, type Program, type Programs } from './program.ts';

const VALUED = `config config-path ignore-path ignore-pattern plugin parser log-level tab-width print-width ext rule
  format max-warnings line-length target-version select ignore exclude edition profile style`;

/** In a folder, nobody can tell which files a fixer changes, so there is nothing to judge beforehand. */
export function fixFolder(field: Field, scope: Scope): void {
  const place = scope.file(literal(field.text.replace(/[^/]*([*{]|\.\.\.).*/s, '') || '.'));
  if (place) scope.trace.effects.targets.push({ ...place, how: 'modify', origin: 'fixer' });
  scope.trace.couldWrite();
}

function fix(field: Field, scope: Scope): void {
  const place = scope.file(field);
  const isOwnGlob = field.pattern === undefined && /[*{]|\.\.\./.test(field.text);
  const isFile = place && !isOwnGlob && extname(field.text) !== '' && scope.trace.disk.kindOf(place.path) !== 'folder';
  if (isFile) writeFile(field, 'modify', scope, 'fixer');
  else fixFolder(field, scope);
}

const fixer =
  (writes: (options: Options) => boolean, valued = '', subcommands = 0): Program =>
  ({ args, scope }) => {
    const options = readOptions(args, `${VALUED} ${valued}`);
    const operands = options.operands.slice(subcommands);
    if (writes(options)) for (const field of operands.length > 0 ? operands : [literal('.')]) fix(field, scope);
    else readFiles(operands, scope, filtered);
    return OPAQUE;
  };

const given = (flags: string) => (options: Options) => options.has(flags);
const unlessChecking = (options: Options): boolean => !options.has('check check-only diff dry version help');
const ruffWrites = (options: Options): boolean =>
  options.has('fix') || (options.operands[0]?.text === 'format' && unlessChecking(options));

/** A toolchain, which fixes the project under a few of its subcommands. */
const toolchain: Program = (call) => {
  const options = readOptions(call.args);
  const fixes = /^(fmt|format|fix)$/.test(options.operands[0]?.text ?? '') || options.has('fix');
  if (fixes && !call.args.some(({ text }) => /^--?(check|verify-no-changes)$/.test(text)))
    fixFolder(literal('.'), call.scope);
  return unknownProgram(call);
};

export const FORMATTERS: Programs = {
  prettier: fixer(given('w write')),
  'eslint stylelint oxlint markdownlint': fixer(given('fix'), 'c f'),
  biome: fixer(given('write fix apply'), '', 1),
  ruff: fixer(ruffWrites, '', 1),
  'black isort rustfmt pyupgrade jscodeshift': fixer(unlessChecking, 'l t transform'),
  'gofmt goimports shfmt': fixer(given('w'), 'i r'),
  'clang-format autopep8 autoflake yapf': fixer(given('i in-place')),
  rubocop: fixer(given('a A autocorrect autocorrect-all'), 'c only except'),
  'ast-grep': fixer(given('U update-all'), 'p r l pattern rewrite lang', 1),
  'cargo go deno dprint dotnet terraform mix zig golangci-lint': toolchain,
};
