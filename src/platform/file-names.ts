// A file's name is bytes, and need not be UTF-8. In our strings, each byte that is not stands as a lone surrogate.
import { isUtf8 } from 'node:buffer';

const SURROGATE_BASE = 0xdc00;
const RAW_BYTES = /([\udc80-\udcff]+)/u;

export const hasRawBytes = (name: string): boolean => !name.isWellFormed() && RAW_BYTES.test(name);

/** Also for text that holds names, such as git's output. */
export function nameOfBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString('latin1').replace(/[\x80-\xff]+/g, (text) => {
    const run = Buffer.from(text, 'latin1');
    return isUtf8(run) ? run.toString() : [...run].map((byte) => String.fromCharCode(SURROGATE_BASE + byte)).join('');
  });
}

export function bytesOfName(name: string): Buffer {
  // Latin-1 keeps the low byte of each surrogate.
  return Buffer.concat(name.split(RAW_BYTES).map((part, index) => Buffer.from(part, index % 2 ? 'latin1' : 'utf8')));
}

/** What `node:fs` needs to find the file. */
export const fsPath = (path: string): string | Buffer => (hasRawBytes(path) ? bytesOfName(path) : path);
