// Logs that are a series of zstd frames. The last frame may be torn, and fzstd throws on that, so ends are found first.
import type * as Fzstd from 'fzstd';
import { type Chunk, CHUNK_BYTES, MAX_ROW_BYTES, readRange, splitLines } from '../../files/chunks.ts';
import { lazy } from '../../platform/lazy.ts';

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
const MAX_BLOCK_BYTES = 128 * 1024;
const SMALL_WINDOW = 8 * 1024;
const WINDOW_BYTE = 5;
const [RAW, REPEATED, COMPRESSED] = [0, 1, 2];

interface Frame {
  length: number;
  /** The most that its blocks can hold. */
  capacity: number;
}

const hasWindow = (frame: Buffer): boolean => ((frame[4] ?? 0) & 0x20) === 0;

/** Walks the block headers of the frame at the start of `bytes`, as RFC 8878 lays them out. */
function measure(bytes: Buffer): Frame | 'torn' | 'damaged' {
  if (!bytes.subarray(0, 4).equals(MAGIC.subarray(0, bytes.length))) return 'damaged';
  const flags = bytes[4] ?? 0;
  const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : Number(!hasWindow(bytes));
  const sizeAt = 5 + Number(hasWindow(bytes)) + ((1 << (flags & 3)) >> 1);
  let [length, capacity] = [sizeAt + sizeBytes, 0];
  for (let isLast = false; !isLast;) {
    if (length + 3 > bytes.length) return 'torn';
    const header = bytes.readUIntLE(length, 3);
    const [type, size] = [(header >> 1) & 3, header >> 3];
    capacity += type === COMPRESSED ? MAX_BLOCK_BYTES : size;
    if (![RAW, REPEATED, COMPRESSED].includes(type) || size > MAX_BLOCK_BYTES || capacity > MAX_ROW_BYTES)
      return 'damaged';
    length += 3 + (type === REPEATED ? 1 : size);
    isLast = (header & 1) === 1;
  }
  if (sizeBytes > 0 && bytes.readUIntLE(sizeAt, Math.min(sizeBytes, 6)) > capacity) return 'damaged';
  length += flags & 4;
  return length > bytes.length ? 'torn' : { length, capacity };
}

/** Decodes with a window of at least `size` bytes, or the declared one if that is smaller. */
function decodeWithin(frame: Buffer, size: number, fzstd: typeof Fzstd): Buffer | undefined {
  const copy = Buffer.from(frame);
  const exponent = Math.ceil(Math.log2(Math.max(size, 1024))) - 10;
  if (hasWindow(copy)) copy[WINDOW_BYTE] = Math.min(copy[WINDOW_BYTE] ?? 0, exponent << 3);
  try {
    const content = fzstd.decompress(copy);
    return Buffer.from(content.buffer, content.byteOffset, content.length);
  } catch {
    return undefined;
  }
}

/** fzstd allocates and shifts a whole window for every frame. DSH declares 2 MiB for a few rows, so less is tried. */
function decode(bytes: Buffer, { length, capacity }: Frame, fzstd: typeof Fzstd): Buffer | undefined {
  const frame = bytes.subarray(0, length);
  const isSmall = capacity <= MAX_BLOCK_BYTES && length < SMALL_WINDOW / 4;
  const content = isSmall ? decodeWithin(frame, SMALL_WINDOW, fzstd) : undefined;
  // Content that does not fit is cut off at the window's size.
  return content && content.length < SMALL_WINDOW ? content : decodeWithin(frame, Math.max(capacity, length), fzstd);
}

/** A torn frame that was written over by later ones can look whole, but then no frame follows it. */
function swallowsNext(bytes: Buffer, { length }: Frame): boolean {
  const inner = bytes.indexOf(MAGIC, 1);
  return inner > 0 && inner < length && typeof measure(bytes.subarray(inner)) === 'object';
}

/** Decodes the frames at the start of `bytes`, up to about a chunk of text. `used` stops before a torn last frame. */
function decodeFrames(bytes: Buffer, isEnd: boolean): { lines: Buffer[]; used: number } {
  const fzstd = lazy<typeof Fzstd>('fzstd');
  const contents: Buffer[] = [];
  let used = 0;
  for (let decoded = 0; used < bytes.length && decoded < CHUNK_BYTES;) {
    const rest = bytes.subarray(used);
    const frame = measure(rest);
    const content = typeof frame === 'object' && !swallowsNext(rest, frame) && decode(rest, frame, fzstd);
    if (content) {
      contents.push(content);
      decoded += content.length;
      used += frame.length;
      continue;
    }
    const next = rest.indexOf(MAGIC, 1);
    if (frame === 'torn' && (!isEnd || next < 0)) break;
    used += next < 0 ? Math.max(1, rest.length - MAGIC.length + 1) : next;
  }
  return { lines: contents.flatMap(splitLines), used };
}

/** A damaged frame is skipped, and a torn last one is left for the next read. */
export function* frameChunks(path: string, from: number, size: number): Generator<Chunk> {
  for (let start = from, wanted = CHUNK_BYTES; start < size;) {
    const bytes = readRange(path, start, Math.min(size, start + wanted));
    const isEnd = bytes.length < wanted || wanted > MAX_ROW_BYTES;
    const { lines, used } = decodeFrames(bytes, isEnd);
    if (used === 0 && isEnd) return;
    wanted = used === 0 ? wanted * 2 : CHUNK_BYTES;
    start += used;
    if (used > 0) yield { lines, end: start };
  }
}
