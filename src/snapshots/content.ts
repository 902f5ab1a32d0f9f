import { constants, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { keyOf } from '../files/key.ts';
import { fsPath } from '../platform/file-names.ts';

/** What is at a path. A symlink's bytes are its target. */
export interface Content {
  kind: 'file' | 'symlink' | 'absent';
  /** Permission bits. */
  mode: number;
  bytes: Buffer;
}

export const ABSENT: Content = { kind: 'absent', mode: 0, bytes: Buffer.alloc(0) };
export const MEGABYTE = 1 << 20;

/** Folders, pipes and devices count as absent. */
export function readContent(path: string, stat: Stats | undefined): Content {
  if (stat?.isSymbolicLink()) return { kind: 'symlink', mode: 0, bytes: readlinkSync(fsPath(path), 'buffer') };
  if (!stat?.isFile()) return ABSENT;
  // The entry may have become a link or a pipe since it was looked at.
  const flag = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
  return {
    kind: 'file',
    mode: stat.mode & 0o777,
    bytes: readFileSync(fsPath(path), { flag: flag as unknown as string }),
  };
}

/** @param mode as git spells it, such as `100755` */
export const contentOfBlob = (mode: string, bytes: Buffer): Content =>
  mode === '120000' ? { kind: 'symlink', mode: 0, bytes } : { kind: 'file', mode: parseInt(mode, 8) & 0o777, bytes };

/** Changes with every write, except one in the same clock tick as the last. */
export const stampOf = (stat: Stats | undefined): string =>
  stat ? `${stat.ino}:${stat.size}:${stat.mtimeMs}:${stat.ctimeMs}` : '';

export const checksumOf = (bytes: Buffer): string => keyOf(bytes.toString('latin1'));

export const isText = ({ kind, bytes }: Content): boolean => kind === 'file' && !bytes.subarray(0, 8000).includes(0);

export const isExecutable = ({ mode }: Content): boolean => (mode & 0o100) !== 0;

/** Equal as git sees it: of the mode, only the owner's execute bit counts. */
export const isSame = (a: Content, b: Content): boolean =>
  a.kind === b.kind && isExecutable(a) === isExecutable(b) && a.bytes.equals(b.bytes);

/** Latin-1 maps bytes to characters one to one, so any encoding survives. Lines keep their ends. */
export const linesOf = ({ bytes }: Content): string[] => bytes.toString('latin1').match(/[^\n]*\n|[^\n]+/g) ?? [];
