// Describes one version of a file in terms of another, so that a small edit of a large file takes little room.
import { diffArrays } from 'diff';
import { parseJson } from '../model/json.ts';

/** Either new text, or the offset and length of bytes to copy from the base. Text is Latin-1, one character a byte. */
type Piece = string | [offset: number, length: number];

/** A diff with more changed lines than this takes too long, so that whole stretch is stored as new text. */
const MOST_CHANGED_LINES = 500;
const BLOCK = 1024;

/** How many bytes two buffers have in common at one end, rounded down to whole blocks. */
function commonLength(a: Buffer, b: Buffer, end: 'start' | 'end'): number {
  const blockOf = (bytes: Buffer, from: number): Buffer =>
    end === 'start' ? bytes.subarray(from, from + BLOCK) : bytes.subarray(-from - BLOCK, bytes.length - from);
  const most = Math.min(a.length, b.length) - BLOCK;
  let length = 0;
  while (length <= most && blockOf(a, length).equals(blockOf(b, length))) length += BLOCK;
  return length;
}

function piecesOf(base: Buffer, bytes: Buffer, offset: number): Piece[] {
  const linesOf = (buffer: Buffer): string[] => buffer.toString('latin1').split(/(?<=\n)/);
  const parts = diffArrays(linesOf(base), linesOf(bytes), { maxEditLength: MOST_CHANGED_LINES });
  if (!parts) return [bytes.toString('latin1')];
  return parts.flatMap(({ value, added, removed }): Piece[] => {
    if (added) return [value.join('')];
    const length = value.reduce((sum, line) => sum + line.length, 0);
    offset += length;
    return removed ? [] : [[offset - length, length]];
  });
}

export function deltaBetween(base: Buffer, bytes: Buffer): string {
  const start = commonLength(base, bytes, 'start');
  const end = commonLength(base.subarray(start), bytes.subarray(start), 'end');
  const middle = (buffer: Buffer): Buffer => buffer.subarray(start, buffer.length - end);
  return JSON.stringify([[0, start], ...piecesOf(middle(base), middle(bytes), start), [base.length - end, end]]);
}

const isPiece = (piece: unknown): piece is Piece =>
  typeof piece === 'string' || (Array.isArray(piece) && piece.length === 2 && piece.every(Number.isInteger));

/** Undefined if the delta is damaged. */
export function applyDelta(base: Buffer, delta: string | undefined): Buffer | undefined {
  const pieces = parseJson(delta);
  if (!Array.isArray(pieces) || !pieces.every(isPiece)) return undefined;
  const bytesOf = (piece: Piece): Buffer =>
    typeof piece === 'string' ? Buffer.from(piece, 'latin1') : base.subarray(piece[0], piece[0] + piece[1]);
  return Buffer.concat(pieces.map(bytesOf));
}
