import { BUILTINS } from './builtins.ts';
import { EDITORS } from './editors.ts';
import { FILE_PROGRAMS } from './files.ts';
import { find } from './find.ts';
import { FORMATTERS } from './formatters.ts';
import { git } from './git.ts';
import { PREFIXES } from './prefixes.ts';
import { PRINTERS } from './printers.ts';
import { READERS } from './readers.ts';
import { INTERPRETERS } from './scripts.ts';
import { WRAPPERS } from './wrappers.ts';

/** Every program whose effect on files is known. Any other could write anything. */
export const PROGRAMS = new Map(
  Object.entries({
    ...BUILTINS,
    ...WRAPPERS,
    ...PRINTERS,
    ...READERS,
    ...EDITORS,
    ...FORMATTERS,
    ...FILE_PROGRAMS,
    ...INTERPRETERS,
    ...PREFIXES,
    find,
    git,
  }),
);
