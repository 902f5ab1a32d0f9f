import type { HereDoc, Redirection } from 'unbash';
import type { WriteIntent } from '../model/intent.ts';
import { isKnown, UNKNOWN, type Field } from './field.ts';
import type { Outcome, Scope } from './scope.ts';
import { expandParts, expandPattern, expandWord } from './words.ts';

const isDevice = (field: Field): boolean => /^\/(dev(?!\/shm\/)|proc)\//.test(field.text);

export function readFile(field: Field, scope: Scope): void {
  if (field.text !== '-' && !isDevice(field)) scope.trace.read(scope.file(field));
}

export function writeFile(field: Field, how: WriteIntent['how'], scope: Scope): WriteIntent | undefined {
  if (isDevice(field)) return undefined;
  const place = scope.file(field);
  return place && scope.trace.disk.kindOf(place.path) === 'folder' ? undefined : scope.trace.write(place, how);
}

export function setContent(intent: WriteIntent | undefined, content: string): void {
  if (intent?.how === 'overwrite' && isKnown(content)) intent.change = { kind: 'write', content };
}

function bodyOf({ body, delimiter, operator }: HereDoc, scope: Scope): string {
  scope.trace.spend(body.text.length);
  let text = body.text;
  if (body.parts) text = expandParts(body.parts, scope);
  else if (!delimiter?.quoted) text = text.replace(/\\(?:([$`\\])|\n)/g, '$1');
  return operator === '<<-' ? text.replace(/^\t+/gm, '') : text;
}

/** Files are opened, and so emptied, before the command starts; what it prints is known only afterwards. */
export function withRedirects(redirects: readonly Redirection[], scope: Scope, run: () => Outcome): Outcome {
  const { stdin } = scope;
  let output: { intent?: WriteIntent } | undefined;
  for (const redirect of redirects) {
    const { operator, descriptor } = redirect;
    const isInput = operator.startsWith('<');
    const isStandard = !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === (isInput ? 0 : 1));
    let input = UNKNOWN;
    if (redirect.type === 'HereDoc') input = bodyOf(redirect, scope);
    else if (!redirect.target) continue;
    else if (redirect.type === 'HereString') input = `${expandPattern(redirect.target, scope).text}\n`;
    else {
      const [target, ambiguous] = expandWord(redirect.target, scope);
      if (!target || ambiguous) continue;
      const isDuplicate = operator.endsWith('&') && /^(\d+-?|-)$/.test(target.text);
      if (isInput && !isDuplicate) readFile(target, scope);
      const how = operator.endsWith('>>') ? 'append' : 'overwrite';
      const intent = isInput || isDuplicate ? undefined : writeFile(target, how, scope);
      if (!isInput && isStandard) output = { intent };
    }
    if (isInput && isStandard) scope.stdin = input;
  }
  const outcome = run();
  scope.stdin = stdin;
  if (!output) return outcome;
  setContent(output.intent, outcome.out);
  return { ...outcome, out: '' };
}
