// Keeps other people's text inert in terminals, notices and offered commands.

// eslint-disable-next-line no-control-regex -- `\p{Cc}` would have every gate load Unicode's tables.
const UNPRINTABLE = /[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\udc80-\udcff]/gu;
const NAMED: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** A byte of a file name that is not UTF-8 stands as a lone surrogate. */
const codeOf = (char: string): number => char.charCodeAt(0) - (char >= '\udc80' ? 0xdc00 : 0);

/** One line, with control characters spelt out. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (char) => {
    const code = codeOf(char);
    return NAMED[char] ?? (code < 0x100 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u${code.toString(16)}`);
  });
}

export const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;

/** Another session's words, as quoted data on one line. */
export const quoted = (text: string, length = 200): string =>
  `"${printable(clip(text, length).replace(/["\\]/g, '\\$&'))}"`;

/** One shell word, on one line. Control characters need the `$'...'` of bash and zsh. */
export function shellWord(word: string): string {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word)) return word;
  if (printable(word) === word) return `'${word.replaceAll("'", `'\\''`)}'`;
  const bytes = (char: string): string =>
    NAMED[char] ??
    Buffer.from(char, char >= '\udc80' ? 'latin1' : 'utf8')
      .toString('hex')
      .replace(/../g, '\\x$&');
  return `$'${word.replace(/['\\]/g, '\\$&').replace(UNPRINTABLE, bytes)}'`;
}

export const shellCommand = (words: string[]): string => words.map(shellWord).join(' ');

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export function ago(time: number, now = Date.now()): string {
  const seconds = Math.max(0, Math.floor((now - time) / 1000));
  if (seconds < 60) return `${seconds}s ago`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m ago`;
  return seconds < 172_800 ? `${Math.floor(seconds / 3600)}h ago` : `${Math.floor(seconds / 86_400)}d ago`;
}
