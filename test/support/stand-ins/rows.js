import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';

export function appendRows(path, ...rows) {
  mkdirSync(dirname(path), { recursive: true });
  appendFileSync(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
}

export const now = () => new Date().toISOString();

export const textBlocks = (text) => [{ type: 'text', text }];

/** How pi and DSH name a project's folder. */
export const projectFolder = (cwd) => `-${cwd.replaceAll('/', '-')}--`;

/** An id that starts with the time, as those of Codex and pi do. */
export const timedId = () =>
  Date.now().toString(16).padStart(12, '0').replace(/^.{8}/, '$&-') + crypto.randomUUID().slice(13);
