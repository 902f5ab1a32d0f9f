import picocolors from 'picocolors';
import stringWidth from 'string-width';

/** Colour only on a terminal, or where it is asked for. */
export const colours = picocolors.createColors(
  !process.env.NO_COLOR && (Boolean(process.env.FORCE_COLOR) || (process.stdout.isTTY && process.env.TERM !== 'dumb')),
);

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Prints a query's answer as JSON, or as the text that `describe` makes of it. */
export function answer<T>(options: { json?: boolean }, value: T, describe: (value: T) => string): void {
  print(options.json ? JSON.stringify(value, null, 2) : describe(value));
}

/** Rows with their columns aligned. Cells may be coloured, and must be printable. */
export function table(rows: string[][], indent = ''): string {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, stringWidth(cell))));
  const pad = (cell: string, at: number): string => cell + ' '.repeat((widths[at] ?? 0) - stringWidth(cell));
  return rows.map((row) => `${indent}${row.map(pad).join('  ')}`.trimEnd()).join('\n');
}
