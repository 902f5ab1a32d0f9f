// Reads a subcommand's arguments as git's parse-options does: bundles, abbreviations, `--no-`, and options after operands.

/** Ends a word whose value cannot be known. No real argument can hold it. */
export const UNKNOWN_MARK = '\0';

export const isKnown = (word: string): boolean => !word.endsWith(UNKNOWN_MARK);

interface Declared {
  name: string;
  letter?: string;
  value: 'none' | 'required' | 'optional';
}

export class Arguments {
  /** Every word that is no option, on both sides of `--`. */
  readonly operands: string[] = [];
  /** The options that were not declared, as they were typed. */
  readonly undeclared: string[] = [];
  /** How many operands came before `--`, if there was one. */
  dashesAt?: number;
  private readonly given = new Map<string, string[] | false>();

  /** Undefined if the option is not mentioned, false after `--no-`. */
  choice(name: string): boolean | undefined {
    return this.given.has(name) ? this.given.get(name) !== false : undefined;
  }

  /** The options that were mentioned, in the order of their last use. */
  names(): string[] {
    return [...this.given.keys()];
  }

  has(...names: string[]): boolean {
    return names.some((name) => this.choice(name));
  }

  /** One for each use, empty where it had no value. */
  values(name: string): string[] {
    return this.given.get(name) || [];
  }

  value(name: string): string | undefined {
    return this.values(name).at(-1);
  }

  /** Of options that override each other, the one that counts. */
  lastOf<Name extends string>(...names: Name[]): Name | undefined {
    return this.names().findLast((name): name is Name => names.includes(name as Name) && this.has(name));
  }

  add(name: string, value: string | false): void {
    const values = value !== false && [...this.values(name), value];
    this.given.delete(name);
    this.given.set(name, values);
  }
}

function declare(text: string): Declared {
  const [names = '', suffix] = text.split('=');
  const [first = '', name = first] = names.split('|');
  const value = suffix === undefined ? 'none' : suffix === '?' ? 'optional' : 'required';
  return { name, letter: first.length === 1 ? first : undefined, value };
}

/** False where git would stop at an ambiguous abbreviation. */
function readLong(word: string, rest: string[], declared: Declared[], into: Arguments): boolean {
  const [, typed = '', attached] = /^--([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
  const negated = typed.startsWith('no-');
  const name = negated ? typed.slice(3) : typed;
  const exact = declared.filter((option) => option.name === name);
  const matches = exact.length > 0 ? exact : declared.filter((option) => option.name.startsWith(name));
  const [option] = matches;
  if (!option) into.undeclared.push(word);
  else if (negated) into.add(option.name, false);
  else into.add(option.name, attached ?? (option.value === 'required' ? rest.shift() : '') ?? '');
  return matches.length < 2;
}

function readBundle(word: string, rest: string[], declared: Declared[], into: Arguments): void {
  for (let at = 1; at < word.length; at++) {
    const option = declared.find(({ letter }) => letter === word[at]);
    if (!option) into.undeclared.push(`-${word[at]}`);
    else if (option.value === 'none') into.add(option.name, '');
    else {
      into.add(option.name, word.slice(at + 1) || (option.value === 'required' && rest.shift()) || '');
      return;
    }
  }
}

/**
 * Undefined if git would only print its usage. Options that are not declared are skipped as plain flags.
 * @param options like `f|force m|message= S|gpg-sign=?`, where `=` takes a value and `=?` only an attached one
 */
export function parseArguments(args: string[], options: string): Arguments | undefined {
  const declared = `h|help ${options}`.trim().split(/\s+/).map(declare);
  const parsed = new Arguments();
  const rest = [...args];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word === '--' || word === '--end-of-options') {
      if (word === '--') parsed.dashesAt = parsed.operands.length;
      for (const operand of rest.splice(0)) parsed.operands.push(operand);
    } else if (word.startsWith('--')) {
      if (!readLong(word, rest, declared, parsed)) return undefined;
    } else if (word.startsWith('-') && word !== '-') readBundle(word, rest, declared, parsed);
    else parsed.operands.push(word);
  }
  return parsed.has('help') ? undefined : parsed;
}
