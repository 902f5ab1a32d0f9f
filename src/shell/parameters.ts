import type { ParameterExpansionPart, Word } from 'unbash';
import { isKnown, literal, textOf, UNKNOWN, UNKNOWN_FIELD, type Field } from './field.ts';
import { textMatcher } from './globs.ts';
import type { Scope } from './scope.ts';

/** Trimming tries every cut, so it is kept to values as long as a path. */
const MAX_TRIMMED = 1024;

function trim(value: string, operator: string, pattern: string): string {
  if (!isKnown(value + pattern) || value.length > MAX_TRIMMED) return UNKNOWN;
  const matches = textMatcher(pattern);
  const isPrefix = operator.startsWith('#');
  const cuts = Array.from({ length: value.length + 1 }, (_, index) => index);
  // One sign takes the shortest match, and two the longest.
  if (isPrefix === (operator.length === 2)) cuts.reverse();
  const cut = cuts.find((index) => matches(isPrefix ? value.slice(0, index) : value.slice(index)));
  if (cut === undefined) return value;
  return isPrefix ? value.slice(cut) : value.slice(0, cut);
}

/** The value of `${...}`. `expand` gives an inner word's text, and its reading as a pattern. */
export function expandParameter(
  { parameter, prefix, index, operation }: ParameterExpansionPart,
  scope: Scope,
  expand: (word: Word) => { text: string; pattern: string },
): Field[] {
  if (prefix) return [UNKNOWN_FIELD];
  let fields = scope.lookUp(parameter);
  if (parameter !== '@' && index?.text !== '@' && index?.text !== '*') {
    const isCounted = fields.every((field) => isKnown(textOf(field)));
    fields = [(!index || isCounted ? fields[Number(index?.text ?? 0)] : undefined) ?? UNKNOWN_FIELD];
  }
  if (!operation) return fields;

  const value = fields.length > 1 ? UNKNOWN : textOf(fields[0]);
  if (operation.type === 'Default' && !operation.operator.endsWith('+')) {
    const isEmpty = value === '' && operation.operator.startsWith(':');
    // A variable that is not known may be unset, and then the fallback's substitutions run.
    const fallback = isEmpty || !isKnown(value) ? expand(operation.operand).text : '';
    return isEmpty ? [literal(fallback)] : fields;
  }
  if (operation.type === 'Remove') return [literal(trim(value, operation.operator, expand(operation.operand).pattern))];
  return [UNKNOWN_FIELD];
}
