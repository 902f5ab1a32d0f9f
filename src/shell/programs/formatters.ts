import { extname } from 'node:path';
import { writeFile } from '../redirects.ts';
import { OPAQUE } from '../scope.ts';
import { readOptions, type Options } from './options.ts';
import { each, type Program, type Programs } from './program.ts';

const VALUED = `config config-path ignore-path ignore-pattern plugin parser log-level tab-width print-width ext rule
  format max-warnings line-length target-version select ignore exclude edition profile style`;

/** Only the files that it names are targets: in a folder, nobody can tell which ones it changes. */
const formatter =
  (writes: (options: Options) => boolean, valued = '', subcommands = 0): Program =>
  ({ args, scope }) => {
    const options = readOptions(args, `${VALUED} ${valued}`);
    if (!writes(options)) return OPAQUE;
    const operands = options.operands.slice(subcommands);
    const files = operands.filter((field) => {
      const place = scope.file(field);
      const isOwnGlob = field.pattern === undefined && /[*{]/.test(field.text);
      return place && !isOwnGlob && extname(field.text) !== '' && scope.trace.disk.kindOf(place.path) !== 'folder';
    });
    for (const file of files) writeFile(file, 'modify', scope);
    if (files.length === 0 || files.length < operands.length) scope.trace.couldWrite();
    return OPAQUE;
  };

const given = (flags: string) => (options: Options) => options.has(flags);
const unlessChecking = (options: Options): boolean => !options.has('check check-only diff version');
const ruffWrites = (options: Options): boolean =>
  options.has('fix') || (options.operands[0]?.text === 'format' && unlessChecking(options));

export const FORMATTERS: Programs = {
  prettier: formatter(given('w write')),
  ...each('eslint stylelint', formatter(given('fix'), 'c f')),
  biome: formatter(given('write fix apply'), '', 1),
  ruff: formatter(ruffWrites, '', 1),
  ...each('black isort rustfmt', formatter(unlessChecking, 'l t')),
  ...each('gofmt goimports shfmt', formatter(given('w'), 'i r')),
  'clang-format': formatter(({ operands, has }) => has('i') && operands.length > 0),
};
