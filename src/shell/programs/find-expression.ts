import { basename } from 'node:path';
import { isKnown, textOf, type Field } from '../field.ts';
import { textMatcher } from '../globs.ts';

export interface Found {
  /** As `find` would print it. */
  path: string;
  type: 'f' | 'd' | 'l';
  depth: number;
  pruned?: boolean;
}

export interface Action {
  /** Such as `-delete` or `-exec`. */
  name: string;
  command: Field[];
  /** Ends with `+`, so that one run gets all the paths. */
  batched: boolean;
  found: Found[];
}

type Test = (found: Found) => boolean;

const ALWAYS: Test = () => true;

/** A `find` expression. Its `test` notes each path in the actions that it reaches. */
export class FindExpression {
  readonly actions: Action[] = [];
  readonly test: Test;
  /** False if it has a test that is not followed here, such as `-mtime`. */
  isUnderstood = true;
  minDepth = 0;
  maxDepth = Infinity;
  private position = 0;

  constructor(private readonly args: Field[]) {
    const test = this.either();
    if (this.position < args.length) this.isUnderstood = false;
    const print = this.actions.length === 0 ? this.action('-print') : ALWAYS;
    this.test = (found) => test(found) && print(found);
  }

  private take(...texts: string[]): boolean {
    const matches = texts.includes(this.args[this.position]?.text ?? '');
    if (matches) this.position++;
    return matches;
  }

  private value(): string {
    const text = textOf(this.args[this.position++]);
    if (!isKnown(text)) this.isUnderstood = false;
    return text;
  }

  private either(): Test {
    const tests = [this.both()];
    while (this.take('-o', '-or')) tests.push(this.both());
    return (found) => tests.some((test) => test(found));
  }

  private both(): Test {
    const tests: Test[] = [];
    while (!['-o', '-or', ')'].includes(this.args[this.position]?.text ?? ')')) tests.push(this.primary());
    return (found) => tests.every((test) => test(found));
  }

  private action(name: string): Test {
    const action: Action = { name, command: [], batched: false, found: [] };
    while (name.startsWith('-exec') && this.position < this.args.length && !this.take(';')) {
      action.batched = action.command.at(-1)?.text === '{}' && this.take('+');
      if (action.batched) break;
      action.command.push(...this.args.slice(this.position, ++this.position));
    }
    // Whether later tests are reached depends on how this command ends.
    if (action.command.length > 0 && !action.batched && this.position < this.args.length) this.isUnderstood = false;
    this.actions.push(action);
    return (found) => action.found.push(found) > 0;
  }

  private primary(): Test {
    const name = this.value();
    if (name === '!' || name === '-not') {
      const test = this.primary();
      return (found) => !test(found);
    }
    if (name === '(') {
      const test = this.either();
      this.take(')');
      return test;
    }
    if (/^-i?(name|path|wholename)$/.test(name)) {
      const matches = textMatcher(this.value().replace(/[()|"]/g, '\\$&'), name.startsWith('-i'));
      return ({ path }) => matches(/^-i?name/.test(name) ? basename(path) : path);
    }
    if (name === '-type') {
      const types = this.value();
      return ({ type }) => types.includes(type);
    }
    if (name === '-prune') return (found) => (found.pruned = true);
    if (/^-(delete|print0?|exec|execdir)$/.test(name)) return this.action(name);
    if (name === '-maxdepth') this.maxDepth = Number(this.value());
    else if (name === '-mindepth') this.minDepth = Number(this.value());
    else if (!['-a', '-and', '-depth', '-xdev'].includes(name)) this.isUnderstood = false;
    return ALWAYS;
  }
}
