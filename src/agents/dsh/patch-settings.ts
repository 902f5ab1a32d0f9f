// Our rows in cordis.patch.yml, a list of `insert` entries. They are added and removed as lines where that is possible.
import type * as Yaml from 'yaml';
import { lazy } from '../../platform/lazy.ts';
import { lineEndOf, withLines } from '../settings/file.ts';

export type Row = { id: string } & Record<string, unknown>;

interface FoundRow {
  entry: Yaml.YAMLMap;
  position: number;
  rows: Yaml.YAMLSeq;
  index: number;
}

const yaml = (): typeof Yaml => lazy('yaml');

function parsePatches(text: string): { document: Yaml.Document; list: Yaml.YAMLSeq | undefined } {
  const document = yaml().parseDocument(text);
  if (document.errors[0]) throw document.errors[0];
  const { contents } = document;
  if (yaml().isSeq(contents)) return { document, list: contents };
  if (contents?.toJSON() != null) throw new Error('it is not a YAML list');
  return { document, list: undefined };
}

function findRow(list: Yaml.YAMLSeq | undefined, id: string): FoundRow | undefined {
  for (const [position, entry] of (list?.items ?? []).entries()) {
    if (!yaml().isMap(entry)) continue;
    const rows: unknown = entry.get('insert');
    if (!yaml().isSeq(rows)) continue;
    const index = rows.items.findIndex((row) => yaml().isMap(row) && row.get('id') === id);
    if (index >= 0) return { entry, position, rows, index };
  }
  return undefined;
}

const printed = (document: Yaml.Document, like: string): string =>
  document.toString({ lineWidth: 0 }).replaceAll('\n', lineEndOf(like));

export function rowOf(text: string, id: string): Row | undefined {
  const found = findRow(parsePatches(text).list, id);
  return (found?.rows.items[found.index] as Yaml.YAMLMap | undefined)?.toJSON();
}

export function withoutRow(text: string, id: string): string {
  const { document, list } = parsePatches(text);
  const found = findRow(list, id);
  if (!list || !found) return text;
  const { entry, position, rows, index } = found;
  const isAlone = rows.items.length === 1 && entry.items.length === 1;
  if (!isAlone || list.flow || !entry.range) {
    document.deleteIn(isAlone ? [position] : [position, 'insert', index]);
    return printed(document, text);
  }
  const from = text.lastIndexOf('\n', text.lastIndexOf('-', entry.range[0])) + 1;
  const to = text.indexOf('\n', entry.range[1] - 1) + 1 || text.length;
  const rest = text.slice(0, from) + text.slice(to);
  // DSH refuses to start on a file that holds only comments.
  return list.items.length > 1 || rest === '' ? rest : withLines(rest, '[]\n');
}

export function withRow(text: string, row: Row): string {
  const old = rowOf(text, row.id);
  if (JSON.stringify(old) === JSON.stringify(row)) return text;
  if (old) return withRow(withoutRow(text, row.id), row);
  const { document, list } = parsePatches(text);
  if (list?.flow) {
    list.flow = list.items.length > 0;
    list.add(document.createNode({ insert: [row] }));
    return printed(document, text);
  }
  const start = list?.range?.[0] ?? 0;
  const indent = ' '.repeat(start - text.slice(0, start).lastIndexOf('\n') - 1);
  const lines = yaml().stringify([{ insert: [row] }], { lineWidth: 0 });
  const added = withLines(text, lines.replace(/^(?=.)/gm, indent));
  if (!rowOf(added, row.id)) throw new Error('its list does not reach the end of the file');
  return added;
}
