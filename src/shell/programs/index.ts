import { BUILTINS } from './builtins.ts';
import { EDITORS } from './editors.ts';
import { FILE_PROGRAMS } from './files.ts';
import { find } from './find.ts';
import { FORMATTERS } from './formatters.ts';
import { git } from './git.ts';
import { PREFIXES } from './prefixes.ts';
import { PRINTERS } from './printers.ts';
import type { Program } from './program.ts';
import { READERS } from './readers.ts';
import { INTERPRETERS } from './scripts.ts';
import { WRAPPERS } from './wrappers.ts';

const TABLES = [BUILTINS, WRAPPERS, PRINTERS, READERS, EDITORS, FORMATTERS, FILE_PROGRAMS, INTERPRETERS, PREFIXES];

/** Every program whose effect on files is known. Any other could write anything. */
export const PROGRAMS = new Map<string, Program>();
for (const table of [...TABLES, { find, git }]) {
  for (const [names, program] of Object.entries(table))
    for (const name of names.split(/\s+/)) PROGRAMS.set(name, program);
}
