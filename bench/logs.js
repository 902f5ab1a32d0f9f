// Fills logs with a past: prompts, commands with long output, and edits that were undone.
import { randomUUID } from 'node:crypto';
import { mkdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileName, lineOf } from './files.js';
import { SAMPLE_FORMATS } from './source.js';

export const HOUR = 3_600_000;

const COMMANDS = ['npm test 2>&1 | tail -n 80', 'git status --short', 'grep -rn value src | head -n 80', 'npx tsc'];
const OUTPUT = 'ok - the total is rounded to whole cents (3 ms)\n'.repeat(80);

function turn(cwd, file) {
  const edit = (from, to) => ({ kind: 'edit', path: join(cwd, fileName(file)), from, to });
  const [line, tried] = [lineOf(file, 1), `${lineOf(file, 1)} // a first try`];
  const calls = [edit(line, tried), ...COMMANDS.map((text) => ({ kind: 'command', text })), edit(tried, line)];
  const events = calls.flatMap((call) => {
    const id = randomUUID();
    const output = call.kind === 'edit' ? 'Edited.' : OUTPUT;
    return [
      { kind: 'call', id, call },
      { kind: 'result', id, call, output, failed: false },
    ];
  });
  return [{ kind: 'prompt', text: `Tidy ${fileName(file)}` }, ...events];
}

/** Brings a live session's log to that size, with turns spread over the hour before the last. */
export function fillLog(actor, bytes, pickFile) {
  const path = actor.format.logPath(actor.session);
  const start = Date.now() - 2 * HOUR;
  for (let size = 0; size < bytes; size = statSync(path).size) {
    const at = start + (size / bytes) * HOUR;
    turn(actor.session.cwd, pickFile()).forEach((event, step) => actor.log(event, new Date(at + step)));
  }
}

export function logCommand(actor, text) {
  const started = { id: randomUUID(), call: { kind: 'command', text } };
  actor.log({ kind: 'call', ...started });
  actor.log({ kind: 'result', ...started, output: OUTPUT.slice(0, 200), failed: false });
}

/** Sessions that ended 1 to 29 days ago. One in ten worked in this repository. */
export function writeOldLogs({ home, root }, count, pickFile) {
  const folderTimes = new Map();
  for (let index = 0; index < count; index++) {
    const format = SAMPLE_FORMATS[index % 2];
    const session = { id: randomUUID(), home, cwd: index % 20 < 2 ? root : join(home, `project${index % 97}`) };
    const at = new Date(Date.now() - (1 + (index % 29)) * 24 * HOUR);
    const events = turn(session.cwd, pickFile()).map((event) => format.row(session, event, at.toISOString()));
    const rows = [...format.header(session, at.toISOString()), ...events];
    const path = format.logPath(session);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
    utimesSync(path, at, at);
    folderTimes.set(dirname(path), Math.max(at, folderTimes.get(dirname(path)) ?? 0));
  }
  // A folder last changed when its newest log began.
  for (const [folder, at] of folderTimes) utimesSync(folder, new Date(at), new Date(at));
}
