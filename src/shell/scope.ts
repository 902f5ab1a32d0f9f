import { isAbsolute, join, resolve } from 'node:path';
import type { Function as ShellFunction, ParsedScript } from 'unbash';
import { realEntry, realPath } from '../platform/paths.ts';
import { homeDir } from '../platform/places.ts';
import type { Excerpt } from './excerpt.ts';
import { isKnown, literal, UNKNOWN, UNKNOWN_FIELD, type Field } from './field.ts';
import { escapeGlob, splitGlob } from './globs.ts';
import type { Place, Trace } from './trace.ts';

export interface Outcome {
  /** Whether it succeeds, where that is certain. */
  ok?: boolean;
  /** Its standard output. */
  out: string;
}

export const OPAQUE: Outcome = { out: UNKNOWN };
export const SILENT: Outcome = { out: '' };
export const SUCCESS: Outcome = { ok: true, out: '' };

const MAX_PATH = 4096;

/** The state of one shell. */
export class Scope {
  /** A plain variable has one field, an array any number. `@` holds the positional parameters. */
  variables = new Map<string, Field[]>([['HOME', [literal(homeDir())]]]);
  exported = new Set(['HOME']);
  functions = new Map<string, ShellFunction['body']>();
  folderStack: (string | undefined)[] = [];
  stdin = UNKNOWN;
  /** The text of files that arrives on standard input. */
  piped: Excerpt[] = [];
  /** Whether a plain `git` is sure to be our shim. */
  hasShim = false;
  exitsOnError = false;
  /** Set while commands are being skipped. */
  jump?: 'exit' | 'return' | 'break' | 'continue';

  constructor(
    readonly trace: Trace,
    readonly interpret: (script: ParsedScript | string, scope: Scope) => Outcome,
    /** Undefined once it cannot be known. */
    public cwd: string | undefined,
  ) {}

  subshell(): Scope {
    this.trace.spend(16 * (this.variables.size + this.functions.size + this.folderStack.length));
    return Object.assign(new Scope(this.trace, this.interpret, this.cwd), {
      variables: new Map(this.variables),
      exported: new Set(this.exported),
      functions: new Map(this.functions),
      folderStack: [...this.folderStack],
      stdin: this.stdin,
      piped: this.piped,
      hasShim: this.hasShim,
      exitsOnError: this.exitsOnError,
    });
  }

  /** Goes on after one of the branches has run, nobody knows which: what they disagree on is unknown. */
  join(branches: Scope[]): void {
    const [first, ...others] = branches.filter((branch) => !branch.jump);
    if (!first) return void (this.jump = branches[0]?.jump);
    this.cwd = others.every(({ cwd }) => cwd === first.cwd) ? first.cwd : undefined;
    this.folderStack = first.folderStack;
    for (const branch of [first, ...others]) {
      for (const [name, value] of branch.variables) {
        const agree = [first, ...others].every(({ variables }) => variables.get(name) === value);
        this.variables.set(name, agree ? value : [UNKNOWN_FIELD]);
      }
      for (const name of branch.exported) this.exported.add(name);
      for (const [name, body] of branch.functions) this.functions.set(name, body);
    }
  }

  lookUp(name: string): Field[] {
    if (name === 'PWD') return [literal(this.cwd ?? UNKNOWN)];
    if (name === '*') return this.lookUp('@');
    if (!/^[1-9]\d*$/.test(name)) return this.variables.get(name) ?? [UNKNOWN_FIELD];
    const given = this.lookUp('@');
    // An unknown argument may have been any number of words.
    if (given.slice(0, Number(name) - 1).some(({ text }) => !isKnown(text))) return [UNKNOWN_FIELD];
    return [given[Number(name) - 1] ?? literal('')];
  }

  /** Absolute, with its symlinks still in it. */
  absolute(text: string): string | undefined {
    if (text === '' || !isKnown(text) || text.length > MAX_PATH || text.includes('\0')) return undefined;
    return isAbsolute(text) ? resolve(text) : this.cwd && resolve(realPath(this.cwd), text);
  }

  /** What a program opens when given this field. */
  file(field: Field | undefined): Place | undefined {
    return field && this.place(field, realPath);
  }

  /** What a program removes or renames when given this field: a final symlink is itself. */
  entry(field: Field | undefined): Place | undefined {
    return field && this.place(field, field.text.endsWith('/') ? realPath : realEntry);
  }

  private place(field: Field, real: (path: string) => string): Place | undefined {
    const path = this.absolute(field.text);
    if (!path || field.pattern === undefined) return path ? { path: real(path) } : undefined;
    const { base, rest } = splitGlob(field.pattern);
    const folder = this.absolute(base || '.');
    return folder ? { path: join(escapeGlob(realPath(folder)), ...rest), glob: true } : undefined;
  }
}
