import { join } from 'node:path';
import { parseJson } from '../../model/json.ts';
import { flatMap } from '../../model/lists.ts';
import { hasWord } from '../../platform/command-line.ts';
import { readText } from '../../platform/disk.ts';
import type { Agent, LogRef } from '../agent.ts';
import { fieldsOf, stringOf } from '../reading/fields.ts';
import { entriesOf, homesFrom } from '../reading/folders.ts';
import { foundLog, openRows } from '../reading/rows.ts';
import { hooks } from './hooks.ts';
import { format } from './log.ts';
import { dayFolders, list, logOf } from './registry.ts';
import { translate } from './tools.ts';

const LOG_NAME = /\/rollout-[\d-]{10}T[\d-]{8}-([^/]+)\.jsonl(\.zst)?$/;

function titleOf({ id, path }: LogRef): string | undefined {
  const home = path.replaceAll('\\', '/').replace(/\/(sessions\/\d+\/\d+\/\d+|archived_sessions)\/[^/]+$/, '');
  const rows = readText(join(home, 'session_index.jsonl'))?.split('\n');
  return stringOf(fieldsOf(parseJson(rows?.findLast((row) => row.includes(id)))).thread_name);
}

export const codex: Agent = {
  name: 'codex',
  hooks,
  translate,
  homes: () => homesFrom('CODEX_HOME', '.codex'),
  logRoots: (homes) => homes.flatMap((home) => [join(home, 'sessions'), join(home, 'archived_sessions')]),
  folders: (root) => (root.endsWith('/archived_sessions') ? [root] : dayFolders(root)),
  logsIn: (folder) =>
    flatMap(entriesOf(folder), (path) => {
      const id = LOG_NAME.exec(path)?.[1];
      return id ? foundLog({ id, path }) : [];
    }),
  open: ({ path }) => openRows(path, format),
  isReadableFromAnyTurn: true,
  titleOf,
  registry: { list, logOf, listsSubagents: true },
  program: /(^|\/)codex(\.js|\.exe)?$/,
  hosting: (args) => (hasWord(args, 'app-server') ? 'anywhere' : 'several'),
  daemonFlag: '--managed-daemon',
  variables: { session: 'CODEX_THREAD_ID' },
  typedCommands: { lacks: ['CODEX_TOOL_CALL_ID', 'CODEX_CI'] },
};
