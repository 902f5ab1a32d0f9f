// `test` and `[[ ]]`, as far as they can be told beforehand, so that `[ -f x ] || echo > x` overwrites nothing.
import type { TestExpression } from 'unbash';
import { isKnown, literal } from './field.ts';
import { textMatcher } from './globs.ts';
import type { Scope } from './scope.ts';
import { expandPattern } from './words.ts';

const not = (value: boolean | undefined): boolean | undefined => (value === undefined ? undefined : !value);

function testOne(operator: string, operand: string, scope: Scope): boolean | undefined {
  if (!isKnown(operand)) return undefined;
  if (operator === '-n' || operator === '-z') return (operand === '') === (operator === '-z');
  const place = scope.file(literal(operand));
  if (!place || !scope.trace.knowsDisk) return undefined;
  const kind = scope.trace.disk.kindOf(place.path);
  if (operator === '-e') return kind !== 'absent';
  if (operator === '-f') return kind === 'file';
  return operator === '-d' ? kind === 'folder' : undefined;
}

function testTwo(operator: string, operands: string, areEqual: () => boolean): boolean | undefined {
  return isKnown(operands) && ['=', '==', '!='].includes(operator) ? areEqual() !== (operator === '!=') : undefined;
}

export function testArguments(args: string[], scope: Scope): boolean | undefined {
  const [first = '', second = '', third = ''] = args;
  if (args.length > 4) return undefined;
  if (first === '!') return not(testArguments(args.slice(1), scope));
  if (args.length === 2) return testOne(first, second, scope);
  return args.length === 3 ? testTwo(second, first + third, () => first === third) : undefined;
}

export function testExpression(node: TestExpression, scope: Scope): boolean | undefined {
  switch (node.type) {
    case 'TestUnary':
      return testOne(node.operator, expandPattern(node.operand, scope).text, scope);
    case 'TestBinary': {
      const { text } = expandPattern(node.left, scope);
      const { pattern } = expandPattern(node.right, scope);
      return testTwo(node.operator, text + pattern, () => textMatcher(pattern)(text));
    }
    case 'TestNot': {
      const value = testExpression(node.operand, scope);
      return node.negations.length % 2 === 1 ? not(value) : value;
    }
    case 'TestGroup':
      return testExpression(node.expression, scope);
    case 'TestLogical': {
      const decisive = node.operator === '||';
      const values = node.operands.map((operand) => testExpression(operand, scope));
      if (values.includes(decisive)) return decisive;
      return values.includes(undefined) ? undefined : !decisive;
    }
  }
}
