// Builds the version of a file that holds some of its edits, from the very bytes of HEAD's version and the disk's.
import { isStandIn } from '../../ownership/weave/lines.ts';
import { ABSENT, type Content, linesOf } from '../../snapshots/content.ts';
import { type Edit, editsOf, isIn, type Line } from './edits.ts';

export interface Versions {
  lines: Line[];
  /** As a checkout would write it, so with line ends converted and filters applied. */
  head: Content;
  disk: Content;
}

const endOf = (piece = ''): string => /\r?\n$/.exec(piece)?.[0] ?? '';
const withEnd = (piece: string, end: string): string => piece.replace(/\r?\n$/, end);

/** @param like the version whose line ends the result has, where the two differ */
export function compose({ lines, head, disk }: Versions, edits: Set<Edit>, like: 'head' | 'disk'): Content {
  const all = editsOf(lines);
  if (all.every((edit) => edits.has(edit))) return disk;
  if (!all.some((edit) => edits.has(edit))) return head;
  const kept = lines.filter((line) => isIn(line, edits));
  if (kept.length === 0) return ABSENT;

  const [heads, disks] = [linesOf(head), linesOf(disk)];
  const piecesOf = ({ inHead = 0, onDisk = 0 }: Line): (string | undefined)[] =>
    like === 'head' ? [heads[inHead - 1], disks[onDisk - 1]] : [disks[onDisk - 1], heads[inHead - 1]];
  const unchanged = lines.find(({ inHead, onDisk }) => inHead && onDisk);
  const [ownEnd, otherEnd] = unchanged ? piecesOf(unchanged).map(endOf) : [];
  const end = ownEnd || endOf(disks[0] ?? heads[0]) || '\n';

  const pieces = kept.map((line, index) => {
    if (isStandIn(line.text)) return '';
    const [own, other] = piecesOf(line);
    const piece = own ?? other ?? `${Buffer.from(line.text).toString('latin1')}${end}`;
    const converted = own === undefined && ownEnd && otherEnd && ownEnd !== otherEnd ? withEnd(piece, end) : piece;
    if (index < kept.length - 1) return endOf(converted) ? converted : converted + end;
    // Lines that were appended and are left out gave HEAD's last line its end.
    const endsAsInHead = line.inHead === heads.length && line.onDisk !== disks.length && !endOf(heads.at(-1));
    return endsAsInHead ? withEnd(converted, '') : converted;
  });
  const { mode } = disk.kind === 'file' ? disk : head;
  return { kind: 'file', mode, bytes: Buffer.from(pieces.join(''), 'latin1') };
}
