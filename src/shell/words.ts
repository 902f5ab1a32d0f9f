import type { Assignment, ParsedScript, Word, WordPart } from 'unbash';
import { expandBraces } from './braces.ts';
import { isKnown, literal, textOf, UNKNOWN, UNKNOWN_FIELD, type Field } from './field.ts';
import { escapeGlob, expandGlob, isTooIntricate } from './globs.ts';
import { expandParameter } from './parameters.ts';
import type { Scope } from './scope.ts';

/** A stretch of a word, or the gap at which it splits into fields. */
type Piece = Field | 'gap';

const withGaps = (fields: Field[]): Piece[] => fields.flatMap((field, index) => (index ? ['gap', field] : [field]));

/** An unquoted value splits at white space, and its wildcards count. */
function split(field: Field): Piece[] {
  if (field.pattern !== undefined) return [field];
  const stretches = field.text
    .split(/[ \t\n]+/)
    .map((text) => (/[*?]/.test(text) ? { text, pattern: escapeGlob(text).replace(/\\([*?])/g, '$1') } : { text }));
  return withGaps(stretches).filter((piece) => piece === 'gap' || piece.text !== '');
}

function withoutFinalNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n') end--;
  return text.slice(0, end);
}

/** What a substitution prints is not shown, but may be written somewhere later. */
function substitute(script: ParsedScript, child: Scope): string {
  const { flow } = child.trace;
  const { result, excerpts } = flow.capture(() => child.interpret(script, child));
  flow.store(undefined, excerpts);
  return result.out;
}

function piecesOfPart(part: WordPart, scope: Scope, quoted: boolean): Piece[] {
  const value = (fields: Field[]): Piece[] => {
    for (const field of fields) scope.trace.spend(field.text.length * (quoted ? 1 : 16));
    return withGaps(fields).flatMap((piece) => (quoted || piece === 'gap' ? [piece] : split(piece)));
  };
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [literal(part.value)];
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.length ? part.parts.flatMap((child) => piecesOfPart(child, scope, true)) : [literal('')];
    case 'Glob':
      return [{ text: part.value, pattern: part.value.replace(/^\[!/, '[^') }];
    case 'ExtendedGlob':
      return [{ text: part.text, pattern: part.text }];
    case 'BraceExpansion':
      return [literal(part.text)];
    case 'SimpleExpansion': {
      const fields = scope.lookUp(part.text.slice(1));
      return value(/^\$[@*]$/.test(part.text) ? fields : fields.slice(0, 1));
    }
    case 'ParameterExpansion':
      return value(expandParameter(part, scope, (word) => scope.trace.nested(() => expandPattern(word, scope))));
    case 'CommandExpansion':
      return value([literal(part.script ? withoutFinalNewlines(substitute(part.script, scope.subshell())) : UNKNOWN)]);
    case 'ProcessSubstitution':
      if (part.script) substitute(part.script, Object.assign(scope.subshell(), { stdin: UNKNOWN }));
      return [literal('/dev/fd/63')];
    case 'ArithmeticExpansion':
      return [UNKNOWN_FIELD];
  }
}

function piecesOf(word: Word, scope: Scope, quoted: boolean): Piece[] {
  scope.trace.spend(word.text.length);
  const pieces = word.parts?.flatMap((part) => piecesOfPart(part, scope, quoted)) ?? [literal(word.value)];
  const [first, ...rest] = pieces;
  if (!word.text.startsWith('~') || typeof first !== 'object') return pieces;
  const [prefix = ''] = first.text.split('/', 1);
  const home = prefix === '~' ? textOf(scope.lookUp('HOME')[0]) : UNKNOWN;
  return [literal(home + first.text.slice(prefix.length)), ...rest];
}

const patternOf = (pieces: Field[]): string => pieces.map((piece) => piece.pattern ?? escapeGlob(piece.text)).join('');

function glue(pieces: Field[]): Field {
  const text = pieces.map((piece) => piece.text).join('');
  const isGlob = isKnown(text) && pieces.some((piece) => piece.pattern !== undefined);
  return isGlob ? { text, pattern: patternOf(pieces) } : { text };
}

const unsplit = (pieces: Piece[]): Field[] => pieces.map((piece) => (piece === 'gap' ? literal(' ') : piece));

function matchesOf(field: Field, scope: Scope): Field[] {
  const { trace } = scope;
  if (field.pattern === undefined) return [field];
  if (isTooIntricate(field.pattern)) return [UNKNOWN_FIELD];
  if (!trace.upcoming) return [field];
  if (!scope.absolute(field.text)) return [UNKNOWN_FIELD];
  const paths = expandGlob(field.pattern, scope.cwd ?? '/', trace.disk);
  trace.spend(paths.join('').length);
  return (paths.length > 0 ? paths : [field.text]).map(literal);
}

/** The arguments that a word becomes. Its substitutions are followed on the way. */
export function expandWord(word: Word, scope: Scope): Field[] {
  const words = expandBraces(word, (characters) => scope.trace.spend(characters));
  const fields = words?.flatMap((each) => {
    const groups: Field[][] = [[]];
    for (const piece of piecesOf(each, scope, false)) {
      if (piece === 'gap') groups.push([]);
      else groups.at(-1)?.push(piece);
    }
    return groups.filter((group) => group.length > 0).flatMap((group) => matchesOf(glue(group), scope));
  });
  return (fields ?? [UNKNOWN_FIELD]).map((field) => (isKnown(field.text) ? field : { ...field, source: word.text }));
}

/** A word in a place where the shell neither splits it nor looks for files. */
export function expandPattern(word: Word, scope: Scope): { text: string; pattern: string } {
  const pieces = unsplit(piecesOf(word, scope, true));
  return { text: glue(pieces).text, pattern: patternOf(pieces) };
}

/** The body of a heredoc whose delimiter is not quoted. */
export const expandParts = (parts: readonly WordPart[], scope: Scope): string =>
  textOf(glue(unsplit(parts.flatMap((part) => piecesOfPart(part, scope, true)))));

export function assign({ name, value, append, index }: Assignment, scope: Scope): void {
  const old = append ? scope.lookUp(name) : [];
  let fields: Field[];
  if (value.type === 'ArrayValue') {
    fields = [...old, ...value.elements.flatMap((word) => expandWord(word, scope))];
  } else {
    const field = glue([...old, ...unsplit(piecesOf(value, scope, true))]);
    // A wildcard that is assigned is plain text until the variable is used without quotes.
    fields = [value.parts?.some((part) => part.type === 'Glob') ? literal(field.text) : field];
  }
  scope.variables.set(name, index ? [UNKNOWN_FIELD] : fields);
}
