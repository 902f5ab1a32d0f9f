// Appends to the board and compacts it, without a lock.
//
// A compactor makes a draft file *before* it reads the board, and ends by renaming that draft over the board.
// A writer deletes every draft *after* it has appended. So a compactor that missed the line either cannot rename,
// or has done so already, which the writer sees and mends. A crash leaves only a draft, which the next writer deletes.
import { closeSync, fstatSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { appendLines, attempt, createOnce, makeFolder, removeFile, uniqueName } from '../files/write.ts';
import { listFolder, readText, statOf } from '../platform/disk.ts';

/** The same two figures as the other server's. */
const COMPACT_ABOVE_BYTES = 1_048_576;
const KEPT_LINES = 500;
/** Or else a board of long notes would be compacted after every append. */
const KEPT_BYTES = COMPACT_ABOVE_BYTES * 0.75;
const DRAFT = '.elbowroom-draft';

export const hasBoardLine = (path: string, line: string): boolean => readText(path)?.includes(line) ?? false;

function cancelCompactions(path: string, ownDraft?: string): void {
  for (const name of listFolder(dirname(path))) {
    const draft = join(dirname(path), name);
    if (name.startsWith(`${basename(path)}.`) && name.endsWith(DRAFT) && draft !== ownDraft) removeFile(draft);
  }
}

function newestLines(text: string): string {
  const lines = text.split('\n').filter((line) => line.trim());
  let bytes = 0;
  const lastDropped = lines.findLastIndex((line, index) => {
    bytes += Buffer.byteLength(line) + 1;
    const count = lines.length - index;
    return count > KEPT_LINES || (count > 1 && bytes > KEPT_BYTES);
  });
  return `${lines.slice(lastDropped + 1).join('\n')}\n`;
}

function compact(path: string): void {
  const draft = `${path}.${uniqueName()}${DRAFT}`;
  try {
    createOnce(draft);
    cancelCompactions(path, draft);
    const board = readFileSync(path);
    if (board.length <= COMPACT_ABOVE_BYTES) return;
    // `r+` does not bring back a draft that a writer has deleted.
    writeFileSync(draft, newestLines(board.toString()), { flag: 'r+', flush: true });
    renameSync(draft, path);
  } finally {
    removeFile(draft);
  }
}

/** False if the board was replaced meanwhile, so that the line may have gone with the old file. */
function appendUndisturbed(path: string, line: string): boolean {
  // While it is held open, no new file can get its inode number.
  const board = openSync(path, 'a', 0o600);
  try {
    appendLines(path, line);
    cancelCompactions(path);
    return statOf(path)?.ino === fstatSync(board).ino;
  } finally {
    closeSync(board);
  }
}

export function appendBoardLine(path: string, line: string): void {
  makeFolder(dirname(path));
  let isSafe = false;
  while (!isSafe) isSafe = appendUndisturbed(path, line) || hasBoardLine(path, line);
  if ((statOf(path)?.size ?? 0) > COMPACT_ABOVE_BYTES) attempt(() => compact(path));
}
