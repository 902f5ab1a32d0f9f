import { isAbsolute, join } from 'node:path';
import { parseJson } from '../../model/json.ts';
import { flatMap } from '../../model/lists.ts';
import { readText } from '../../platform/disk.ts';
import { homeDir } from '../../platform/places.ts';
import type { Agent } from '../agent.ts';
import { fieldsOf, stringOf } from '../reading/fields.ts';
import { entriesOf, homesFrom, namedBy } from '../reading/folders.ts';
import { foundLog, openRows } from '../reading/rows.ts';
import { hooks } from './hooks.ts';
import { format } from './log.ts';
import { translate } from './tools.ts';

function rootsOf(home: string): string[] {
  const { sessionDir } = fieldsOf(parseJson(readText(join(home, 'settings.json'))));
  const moved = stringOf(sessionDir)?.replace(/^~(?=\/)/, homeDir);
  return [join(home, 'sessions'), ...(moved && isAbsolute(moved) ? [moved] : [])];
}

export const pi: Agent = {
  name: 'pi',
  hooks,
  translate,
  homes: () => homesFrom('PI_CODING_AGENT_DIR', '.pi/agent'),
  logRoots: (homes) => [...homes.flatMap(rootsOf), ...namedBy('PI_CODING_AGENT_SESSION_DIR')],
  // A session folder that the user chose has no folder per project.
  folders: (root) => [root, ...entriesOf(root).filter((path) => !path.endsWith('.jsonl'))],
  logsIn: (folder) =>
    flatMap(entriesOf(folder), (path) => {
      const id = /\/[^/_]+_([^/]+)\.jsonl$/.exec(path)?.[1];
      return id ? foundLog({ id, path }) : [];
    }),
  open: ({ path }) => openRows(path, format),
  isReadableFromAnyTurn: true,
  program: /(^|\/)pi$|\/pi-coding-agent\//,
  hosting: () => 'one',
  variables: { session: 'PI_SESSION_ID', marker: 'PI_CODING_AGENT', log: 'PI_SESSION_FILE' },
  typedCommands: { lacks: ['PI_SESSION_ID'] },
};
