import { Failure } from '../model/failure.ts';
import { clip, printable } from '../model/text.ts';

/** What is wrong with a configuration file, on one line that names it. */
export const problemIn = (file: string, what: string): Failure =>
  new Failure('usage', printable(`${file}: ${clip(what, 600)}`));
