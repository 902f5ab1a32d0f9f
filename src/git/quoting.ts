import { bytesOfName, nameOfBytes } from '../platform/file-names.ts';

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** Undoes the C-style quoting that git gives unusual paths where it has no `-z`. */
export function unquotePath(text: string): string {
  if (!/^".*"$/s.test(text)) return text;
  const bytes = bytesOfName(text.slice(1, -1))
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return nameOfBytes(Buffer.from(bytes, 'latin1'));
}
