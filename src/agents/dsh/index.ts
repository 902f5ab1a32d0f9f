import { basename, dirname, join } from 'node:path';
import { hasWord } from '../../platform/command-line.ts';
import { listFolder } from '../../platform/disk.ts';
import type { Agent } from '../agent.ts';
import { entriesOf, homesFrom, namedBy } from '../reading/folders.ts';
import { foundLog, openRows } from '../reading/rows.ts';
import { hooks } from './hooks.ts';
import { format } from './log.ts';
import { translate } from './tools.ts';

const LOG_NAME = /^session(?:\.v(\d+))?\.jsonl(?:\.zstd)?$/;

const versionOf = (name: string): number => Number(LOG_NAME.exec(name)?.[1] ?? 0);

/** Converting a session to a newer format keeps the old file beside the new one. */
function newestLog(folder: string): string | undefined {
  const names = listFolder(folder).filter((name) => LOG_NAME.test(name));
  const [newest] = names.sort((a, b) => versionOf(b) - versionOf(a));
  return newest && `${folder}/${newest}`;
}

export const dsh: Agent = {
  name: 'dsh',
  hooks,
  translate,
  confinesWrites: true,
  homes: () => homesFrom('DSH_HOME', '.dsh'),
  logRoots: (homes) => [...homes.map((home) => join(home, 'sessions')), ...namedBy('DSH_SESSIONS_DIR')],
  folders: entriesOf,
  logsIn: (project) =>
    entriesOf(project).flatMap((folder) => {
      const path = newestLog(folder);
      return path ? foundLog({ id: basename(folder), path }) : [];
    }),
  open: ({ path }) => openRows(newestLog(dirname(path)) ?? path, format),
  program: /(^|\/)dsh(\.[cm]?js)?$|\/@deepseek-ai\/dsh\//,
  hosting: (args) => (hasWord(args, 'headless') ? 'one' : hasWord(args, 'web') ? 'anywhere' : 'several'),
  variables: { session: 'DSH_SESSION_ID', log: 'DSH_SESSION_JSONL' },
  idPrefix: 'session-',
};
