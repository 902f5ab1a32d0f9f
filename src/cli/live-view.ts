import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import stringWidth from 'string-width';
import { messageOf } from '../model/failure.ts';
import { printable } from '../model/text.ts';
import { colours, print } from './output.ts';

const INTERVAL = 1000;
const CSI = '\x1b[';
/** The alternate screen, with no cursor and no wrapping; and back. */
const ENTER = `${CSI}?1049h${CSI}?25l${CSI}?7l`;
const LEAVE = `${CSI}?7h${CSI}?25h${CSI}?1049l`;

function fit(line: string, width: number): string {
  if (stringWidth(line) <= width) return line;
  let kept = '';
  // eslint-disable-next-line no-control-regex -- a colour code is kept or dropped whole
  for (const [piece] of line.matchAll(/\x1b\[[\d;]*m|./gsu)) {
    if (stringWidth(kept + piece) >= width) break;
    kept += piece;
  }
  return `${kept}…${CSI}0m`;
}

function frame(text: string, width: number, height: number): string {
  const lines = text.trimEnd().split('\n');
  const hidden = lines.length - (height - 1);
  const footer = colours.dim(`${hidden > 0 ? `${hidden} more lines. ` : ''}q quits.`);
  const rows = [...lines.slice(0, height - 1), footer].map((line) => `${CSI}2K${fit(line, width)}`);
  return `${CSI}H${rows.join('\r\n')}${CSI}J`;
}

/** Redraws in place until `q` or a signal. Where the output is no terminal, it prints each view that differs. */
export async function watchStatus(render: (width: number) => string): Promise<void> {
  const { stdin, stdout } = process;
  const quit = new AbortController();
  let last: string | undefined;

  function draw(): void {
    const width = stdout.columns || 80;
    let text: string;
    try {
      text = render(width);
    } catch (error) {
      // A worktree can vanish in the middle of a look. Only the first look says that the command is wrong.
      if (last === undefined) throw error;
      text = `elbowroom: error: ${printable(messageOf(error))}`;
    }
    if (stdout.isTTY) stdout.write(frame(text, width, stdout.rows || 24));
    else if (text !== last) print(`${text}\n`);
    last = text;
  }

  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) void once(process, signal).then(() => quit.abort());
  const hasKeys = stdin.isTTY && stdout.isTTY;
  if (hasKeys)
    stdin
      .setRawMode(true)
      .on('data', (keys) => ['q', '\x03', '\x04'].some((key) => keys.includes(key)) && quit.abort());
  if (stdout.isTTY) stdout.on('resize', draw).write(ENTER);
  try {
    while (!quit.signal.aborted) {
      draw();
      await sleep(INTERVAL, undefined, { signal: quit.signal }).catch(() => {});
    }
  } finally {
    if (stdout.isTTY) stdout.off('resize', draw).write(LEAVE);
    if (hasKeys) stdin.setRawMode(false).pause();
  }
}
