// `sessions/<pid>.json` names the session that each running Claude Code is in. A crash leaves the file behind.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseJson } from '../../model/json.ts';
import { readText } from '../../platform/disk.ts';
import { isRunning } from '../../platform/processes.ts';
import type { Registered } from '../agent.ts';
import { fieldsOf, numberOf, stringOf } from '../reading/fields.ts';
import { entriesOf } from '../reading/folders.ts';

function readEntry(path: string): Registered[] {
  const entry = fieldsOf(parseJson(readText(path)));
  const [id, pid] = [stringOf(entry.sessionId), numberOf(entry.pid)];
  if (!id || !pid) return [];
  const started = entry.procStart ?? entry.procStartFt;
  const start = stringOf(started) ?? numberOf(started)?.toString();
  const host = { pid, start, namespace: stringOf(entry.pidDomain)?.match(/pid:\[\d+\]/)?.[0] };
  const running = isRunning(host);
  const busy = entry.status === undefined ? undefined : entry.status !== 'idle';
  return [
    {
      id,
      seen: running === true,
      goneUnlessHidden: running === false,
      host,
      cwd: stringOf(entry.cwd),
      busy,
      isHeadless: stringOf(entry.entrypoint)?.startsWith('sdk'),
      startedAt: numberOf(entry.startedAt),
    },
  ];
}

export function list(home: string): Registered[] | undefined {
  const folder = join(home, 'sessions');
  if (!existsSync(folder)) return undefined;
  return entriesOf(folder).flatMap((path) => (path.endsWith('.json') ? readEntry(path) : []));
}

export function logOf(home: string, { id, cwd = '' }: Registered): string | undefined {
  const expected = join(home, 'projects', cwd.replace(/[^a-zA-Z0-9]/g, '-'), `${id}.jsonl`);
  if (existsSync(expected)) return expected;
  return entriesOf(join(home, 'projects'))
    .map((folder) => `${folder}/${id}.jsonl`)
    .find(existsSync);
}
