import type { HereDoc, Redirection } from 'unbash';
import type { Target } from '../model/activity.ts';
import type { WriteIntent } from '../model/intent.ts';
import { filtered, type Excerpt, type Selection } from './excerpt.ts';
import { isKnown, UNKNOWN, type Field } from './field.ts';
import type { Outcome, Scope } from './scope.ts';
import type { OpenFile } from './trace.ts';
import { expandParts, expandPattern, expandWord } from './words.ts';

const isDevice = (field: Field): boolean => /^\/(dev(?!\/shm\/)|proc)\//.test(field.text);

function inputFrom(field: Field, scope: Scope): Excerpt[] {
  if (field.text === '-') return scope.piped;
  return isDevice(field) ? [] : scope.trace.read(scope.file(field));
}

/** Prints a selection from each of the files, or from standard input if there are none. */
export function readFiles(files: Field[], scope: Scope, select: Selection): void {
  const inputs = files.length > 0 ? files.map((file) => inputFrom(file, scope)) : [scope.piped];
  for (const input of inputs) scope.trace.print(select(input));
}

/** Text with a part that cannot be known may hold whatever has been read into a variable. */
export const excerptsIn = (text: string, scope: Scope): Excerpt[] =>
  isKnown(text) ? [] : filtered(scope.trace.flow.contentsOf(undefined));

export function writeFile(
  field: Field,
  how: WriteIntent['how'],
  scope: Scope,
  origin?: Target['origin'],
): OpenFile | undefined {
  if (isDevice(field)) return undefined;
  const place = scope.file(field);
  const file = place && scope.trace.disk.kindOf(place.path) === 'folder' ? undefined : scope.trace.write(place, how);
  if (file && origin) file.target.origin = origin;
  return file;
}

/** An unknown part within a line is a value in the session's own text. One that starts a line is a program's output. */
const isSpelledOut = (text: string): boolean => text.trim() !== '' && !`\n${text}`.includes(`\n${UNKNOWN}`);

export function setContent(file: OpenFile | undefined, content: string): void {
  if (file?.intent.how === 'overwrite' && isKnown(content)) file.intent.change = { kind: 'write', content };
  if (file && isSpelledOut(content)) file.target.origin = 'literal';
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
  const { stdin, piped, trace } = scope;
  let output: { file?: OpenFile; isKept: boolean } | undefined;
  for (const redirect of redirects) {
    const { operator, descriptor } = redirect;
    const isInput = operator.startsWith('<');
    const isStandard = !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === (isInput ? 0 : 1));
    let input = UNKNOWN;
    let excerpts: Excerpt[] | undefined;
    if (redirect.type === 'HereDoc') input = bodyOf(redirect, scope);
    else if (!redirect.target) continue;
    else if (redirect.type === 'HereString') input = `${expandPattern(redirect.target, scope).text}\n`;
    else {
      const [target, ambiguous] = expandWord(redirect.target, scope);
      if (!target || ambiguous) continue;
      const isDuplicate = operator.endsWith('&') && /^(\d+-?|-)$/.test(target.text);
      if (isInput && !isDuplicate) excerpts = inputFrom(target, scope);
      const how = operator.endsWith('>>') ? 'append' : 'overwrite';
      const file = isInput || isDuplicate ? undefined : writeFile(target, how, scope);
      if (!isInput && isStandard) output = { file, isKept: !isDuplicate && !isDevice(target) };
    }
    if (isInput && isStandard) Object.assign(scope, { stdin: input, piped: excerpts ?? excerptsIn(input, scope) });
  }
  const { result, excerpts } = output ? trace.flow.capture(run) : { result: run(), excerpts: [] };
  Object.assign(scope, { stdin, piped });
  if (!output) return result;
  setContent(output.file, result.out);
  if (output.isKept) trace.fill(output.file?.intent, excerpts);
  return { ...result, out: '' };
}
