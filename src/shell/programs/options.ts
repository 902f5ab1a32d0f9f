import { parseArgs } from 'node:util';
import { literal, type Field } from '../field.ts';

export interface Options {
  operands: Field[];
  /** Everything from the first operand on: the command that a wrapper starts. */
  rest: Field[];
  /** `names` are separated by spaces, and have no dashes. */
  has(names: string): boolean;
  values(names: string): Field[];
}

const NO_OPTIONS = { has: () => false, values: () => [] };

/** Reads arguments as getopt does. `valued` names the options that take a value. */
export function readOptions(args: Field[], valued = '', { untilOperand = false } = {}): Options {
  // Many commands have no option, and `parseArgs` takes a millisecond to load.
  const mayBeOptions = untilOperand ? args.slice(0, 1) : args;
  if (!mayBeOptions.some(({ text }) => text.startsWith('-'))) return { ...NO_OPTIONS, operands: args, rest: args };
  const options = Object.fromEntries(valued.split(/\s+/).map((name) => [name, { type: 'string' as const }]));
  const { tokens } = parseArgs({ args: args.map(({ text }) => text), options, strict: false, tokens: true });
  const positions = tokens.filter(({ kind }) => kind === 'positional').map(({ index }) => index);
  const first = positions[0] ?? args.length;
  const given = tokens.filter((token) => token.kind === 'option').filter(({ index }) => !untilOperand || index < first);
  const named = (names: string): typeof given => given.filter(({ name }) => names.split(/\s+/).includes(name));
  return {
    operands: positions.flatMap((index) => args[index] ?? []),
    rest: args.slice(first),
    has: (names) => named(names).length > 0,
    values: (names) =>
      named(names).flatMap(({ value, inlineValue, index }) => {
        if (value === undefined) return [];
        return inlineValue ? literal(value) : (args[index + 1] ?? []);
      }),
  };
}
