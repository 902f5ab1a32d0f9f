// Finds which edits of a file build on which. It knows no language: it goes by position and indentation alone.
import { addTo } from '../../model/lists.ts';
import { isStandIn, lineKey, linesOfText, similarity } from '../../ownership/weave/lines.ts';
import { type Edit, editsOf, type Line, link } from './edits.ts';

/** The edit that first brought a line into the file. A line that only rewrites one of HEAD's has none. */
type Origins = Map<Line, Edit | undefined>;

const SIMILAR = 0.4;
/** How many removed lines an added one is compared with. */
const MOST_COMPARED = 50;
const CONTINUES_PREVIOUS = /^\s*((else|elif|elsif|except|finally|catch|rescue)\b|\.\w|&&|\|\|)/;
const DECORATES_NEXT = /^\s*(@\w|#\[)/;

const indentOf = ({ text }: Line): number => text.search(/\S/);

/** Whether the line stands for content that has no lines, such as a binary file's. */
export const isOpaque = ({ text }: { text: string }): boolean => isStandIn(text) && text !== linesOfText('')[0];

/** The runs of changed lines. */
export function blocksOf(lines: Line[]): Line[][] {
  const blocks: Line[][] = [[]];
  for (const line of lines) {
    if (line.addedBy || line.removedBy) blocks.at(-1)?.push(line);
    else if (blocks.at(-1)?.length) blocks.push([]);
  }
  return blocks;
}

const isRewriteOf = (line: Line, old: Line): boolean =>
  indentOf(line) === indentOf(old) &&
  (lineKey(line.text) === lineKey(old.text) || similarity(line.text, old.text) >= SIMILAR);

function findOrigins(block: Line[], origins: Origins): void {
  const removed = new Map<Edit, Line[]>();
  for (const line of block) {
    if (line.addedBy?.kind === 'change') {
      const olds = removed.get(line.addedBy) ?? [];
      const index = olds.slice(0, MOST_COMPARED).findIndex((old) => isRewriteOf(line, old));
      const old = olds.splice(0, index + 1).at(-1);
      origins.set(line, old ? origins.get(old) : line.addedBy);
    }
    if (line.removedBy) addTo(removed, line.removedBy, line);
  }
}

/** The later of two nested edits waits, so that the first author can always commit. */
function linkNested(inner: Edit | undefined, outer: Edit | undefined): void {
  if (!inner || !outer || inner.needs.has(outer)) return;
  // An unowned change is dated by when it was first seen, which says little about who came first.
  const isOuterLater = outer.mark.at > inner.mark.at && outer.authors.length > 0 && inner.authors.length > 0;
  if (isOuterLater) link(outer, inner);
  else link(inner, outer);
}

/** A new line between two lines of another edit is inside that edit, unless that edit only rewrote lines in place. */
function linkInsertions(block: Line[], origins: Origins): void {
  const inserting = new Set(block.map((line) => origins.get(line)));
  const last = new Map(block.map((line) => [line.addedBy, line]));
  const open = new Set<Edit>();
  for (const line of block) {
    const { addedBy } = line;
    if (!addedBy) continue;
    if (origins.get(line) === addedBy) for (const outer of open) linkNested(addedBy, outer);
    if (last.get(addedBy) === line) open.delete(addedBy);
    else if (inserting.has(addedBy)) open.add(addedBy);
  }
}

/** A new line belongs to the line that it is indented under, an `else` to its `if`, a decorator to its function. */
function linkByIndentation(lines: Line[], origins: Origins): void {
  let above: Line[] = [];
  const chainStarts = new Map<Line, Line>();
  const originOf = (line: Line | undefined): Edit | undefined => line && origins.get(line);
  for (const line of lines) {
    const indent = indentOf(line);
    if (indent < 0 || (line.removedBy && !line.addedBy)) continue;
    const parents = above.filter((one) => indentOf(one) < indent);
    const sibling = above.find((one) => indentOf(one) === indent);
    const continued = CONTINUES_PREVIOUS.test(line.text) ? sibling : undefined;
    // The nearest of these may have come later than the line itself.
    const outers = [...parents, ...(continued ? [continued] : [])].flatMap((one) => [one, chainStarts.get(one)]);
    for (const outer of outers) linkNested(originOf(line), originOf(outer));
    if (continued) chainStarts.set(line, chainStarts.get(continued) ?? continued);
    if (sibling && DECORATES_NEXT.test(sibling.text)) linkNested(originOf(sibling), originOf(line));
    if (!line.removedBy) above = [...parents, line];
  }
}

/** The edit that made a file which HEAD lacks. Lines that came along in a rename are older than that edit. */
function creatorAmong(edits: Edit[], path: string): Edit | undefined {
  const size = ({ lines }: Edit): number => lines.filter((line) => line.path === path).length;
  const [first] = edits.filter(({ authors }) => authors.length > 0).sort((a, b) => a.mark.at - b.mark.at);
  const isRename = (edit: Edit): boolean =>
    edit.lines.filter((line) => line.path !== path && line.inHead).length >= size(edit) / 2;
  const rivals = edits.filter((edit) => edit === first || edit.authors.length === 0 || isRename(edit));
  return rivals.sort((a, b) => size(b) - size(a))[0];
}

/** Links the edits of one file. */
export function entangle(path: string, lines: Line[]): void {
  const edits = editsOf(lines);
  if (edits.length < 2) return;
  if (lines.some(isOpaque)) return edits.forEach((edit, index) => link(edit, edits.at(index - 1) ?? edit));

  for (const { addedBy, removedBy } of lines) if (addedBy && removedBy) link(removedBy, addedBy);
  const creator = lines.some(({ inHead }) => inHead) ? undefined : creatorAmong(edits, path);
  for (const edit of edits) if (creator) link(edit, creator);

  const origins: Origins = new Map();
  for (const block of blocksOf(lines)) {
    findOrigins(block, origins);
    linkInsertions(block, origins);
  }
  linkByIndentation(lines, origins);
}

/** A file cannot take the place of a folder, or a folder that of a file, before what was there is deleted. */
export function entangleFolders(files: Map<string, Line[]>): void {
  for (const [path, lines] of files) {
    for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
      const outer = files.get(path.slice(0, end));
      if (!outer) continue;
      const [added, deleted] = outer.some(({ onDisk }) => onDisk) ? [outer, lines] : [lines, outer];
      for (const edit of editsOf(added)) {
        for (const needed of editsOf(deleted)) {
          link(edit, needed);
          // Something else stands at the path, so the deletion itself may have gone unseen.
          if (needed.authors.length === 0) needed.authors = edit.authors;
        }
      }
    }
  }
}
