// The terminal interface names its session in `sessions/<pid>.json`, which a crash leaves behind. `qwen -p` writes none.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseJson } from '../../model/json.ts';
import { readText } from '../../platform/disk.ts';
import { isRunning } from '../../platform/processes.ts';
import type { Registered } from '../agent.ts';
import { fieldsOf, numberOf, stringOf } from '../reading/fields.ts';
import { entriesOf, namedBy } from '../reading/folders.ts';

export const logRoots = (homes: string[]): string[] =>
  [...homes, ...namedBy('QWEN_RUNTIME_DIR')].map((home) => join(home, 'projects'));

export const chatFolders = (root: string): string[] => entriesOf(root).map((project) => `${project}/chats`);

function readEntry(path: string): Registered[] {
  const { sessionId, pid: named, procStart, cwd } = fieldsOf(parseJson(readText(path)));
  const [id, pid] = [stringOf(sessionId), numberOf(named)];
  if (!id || !pid) return [];
  // The start time follows the id of the boot.
  const host = { pid, start: stringOf(procStart)?.match(/^[\w-]+:(\d+)$/)?.[1] };
  const running = isRunning(host);
  return [{ id, seen: running === true, goneUnlessHidden: running === false, host, cwd: stringOf(cwd) }];
}

export const list = (home: string): Registered[] =>
  entriesOf(join(home, 'sessions')).flatMap((path) => (path.endsWith('.json') ? readEntry(path) : []));

export const logOf = (home: string, { id }: Registered): string | undefined =>
  logRoots([home])
    .flatMap(chatFolders)
    .map((folder) => `${folder}/${id}.jsonl`)
    .find(existsSync);
