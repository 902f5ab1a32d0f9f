// Adds to and removes from JSON text, touching no other character. jsonc-parser's own `modify` reformats neighbours.
import type * as Jsonc from 'jsonc-parser';
import { lazy } from '../../platform/lazy.ts';
import { lineEndOf } from './file.ts';

type Path = (string | number)[];

const jsonc = (): typeof Jsonc => lazy('jsonc-parser');
const endOf = (node: Jsonc.Node): number => node.offset + node.length;
const splice = (text: string, from: number, to: number, put = ''): string => text.slice(0, from) + put + text.slice(to);
const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

function nodeAt(text: string, path: Path): Jsonc.Node | undefined {
  const root = jsonc().parseTree(text, [], { allowTrailingComma: true });
  return root && jsonc().findNodeAtLocation(root, path);
}

/** Throws unless the text is blank or one object. Comments are allowed. */
export function checkJson(text: string, { allowTrailingComma = false } = {}): void {
  if (text.trim() === '') return;
  const errors: Jsonc.ParseError[] = [];
  const root = jsonc().parseTree(text, errors, { allowTrailingComma });
  if (errors[0]) {
    const reason = jsonc()
      .printParseErrorCode(errors[0].error)
      .replace(/\B[A-Z]/g, ' $&');
    // The parser blames whatever follows a trailing comma, which is often on a later line.
    const comma = /,\s*$/.exec(text.slice(0, errors[0].offset));
    const isTrailing = comma && /[}\]]/.test(text.charAt(errors[0].offset));
    if (isTrailing) throw new Error(`a trailing comma in line ${lineAt(text, comma.index)}`);
    throw new Error(`${reason.toLowerCase()} in line ${lineAt(text, errors[0].offset)}`);
  }
  if (root?.type !== 'object') throw new Error('it is not a JSON object');
}

export function valueAt(text: string, path: Path): unknown {
  const node = nodeAt(text, path);
  return node && jsonc().getNodeValue(node);
}

function indentAt(text: string, offset: number): string {
  return text.slice(text.lastIndexOf('\n', offset) + 1).match(/^[ \t]*/)?.[0] ?? '';
}

function commaAfter(text: string, node: Jsonc.Node): number | undefined {
  const scanner = jsonc().createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function appendTo(text: string, container: Jsonc.Node, label: string, value: unknown): string {
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const isOneLine = !text.slice(container.offset, close).includes('\n');
  const unit = text.match(/^[ \t]+(?=")/m)?.[0] ?? '  ';
  const outer = lineEndOf(text) + indentAt(text, container.offset);
  const inner = last ? lineEndOf(text) + indentAt(text, last.offset) : outer + unit;
  const entry =
    last && isOneLine
      ? label + JSON.stringify(value)
      : inner + label + JSON.stringify(value, null, unit).replaceAll('\n', inner);
  if (!last) return splice(text, at, at, isOneLine ? entry + outer : entry);
  if (commaAfter(text, last) !== undefined) return splice(text, at, at, `${entry},`);
  return splice(splice(text, at, at, entry), endOf(last), endOf(last), ',');
}

/** Adds a property that is not there yet or, if the path ends in -1, a last item. Makes missing containers. */
export function insertAt(text: string, path: Path, value: unknown): string {
  if (text.trim() === '') return insertAt('{}\n', path, value);
  const [key, above] = [path.at(-1), path.slice(0, -1)];
  const container = nodeAt(text, above);
  const isItem = typeof key === 'number';
  if (!container) return insertAt(text, above, isItem ? [value] : { [String(key)]: value });
  if (container.type !== (isItem ? 'array' : 'object')) {
    throw new Error(`"${above.join('.')}" is not ${isItem ? 'a list' : 'an object'}`);
  }
  return appendTo(text, container, isItem ? '' : `${JSON.stringify(key)}: `, value);
}

export function replaceAt(text: string, path: Path, value: unknown): string {
  const node = nodeAt(text, path);
  return node ? splice(text, node.offset, endOf(node), JSON.stringify(value)) : insertAt(text, path, value);
}

/** The inverse of `insertAt`: a container that is left empty goes too, and '' is left of an empty file. */
export function removeAt(text: string, path: Path): string {
  if (path.length === 0) return text.replace(/^\{\s*\}\s*$/, '');
  const found = nodeAt(text, path);
  const node = found?.parent?.type === 'property' ? found.parent : found;
  if (!node?.parent?.children) return text;
  const { children, offset } = node.parent;
  const previous = children[children.indexOf(node) - 1];
  const comma = commaAfter(text, node) ?? (previous && commaAfter(text, previous));
  const blanked = comma === undefined ? text : splice(text, comma, comma + 1);
  const shift = comma !== undefined && comma < node.offset ? 1 : 0;
  const [before, after] = [blanked.slice(0, node.offset - shift), blanked.slice(endOf(node) - shift)];
  // The line break before the entry may be what ends a comment.
  const endsComment = /\/\/.*\s+$/.test(before.slice(offset)) && !/^[ \t]*\r?\n/.test(after);
  const rest = (endsComment ? before : before.trimEnd()) + after;
  return /^.\s*[}\]]/.test(rest.slice(offset)) ? removeAt(rest, path.slice(0, -1)) : rest;
}
