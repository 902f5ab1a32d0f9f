import { basename, dirname } from 'node:path';
import { flatMap } from '../../model/lists.ts';
import { hasWord } from '../../platform/command-line.ts';
import type { Agent, Log, LogRef } from '../agent.ts';
import { entriesOf, homesFrom } from '../reading/folders.ts';
import { foundLog, openRows } from '../reading/rows.ts';
import { hooks } from './hooks.ts';
import { formatOf } from './log.ts';
import { list, logIn, logOf, logRootOf } from './registry.ts';
import { translate } from './tools.ts';

function open({ id, path }: LogRef): Log | undefined {
  const session = basename(dirname(path));
  if (id === session) return openRows(path, formatOf(session));
  const log = openRows(path, formatOf(session, id));
  return log && { ...log, modifiedAt: undefined, bytes: undefined };
}

export const copilot: Agent = {
  name: 'copilot',
  hooks,
  translate,
  homes: () => homesFrom('COPILOT_HOME', '.copilot'),
  logRoots: (homes) => homes.map(logRootOf),
  folders: (root) => [root],
  logsIn: (root) => flatMap(entriesOf(root), (folder) => foundLog({ id: basename(folder), path: logIn(folder) })),
  open,
  registry: { list, logOf, listsSubagents: false },
  program: /(^|\/)copilot(\.exe)?$|\/@github\/copilot\//,
  hosting: (args) => (['--acp', '--server', '--headless'].some((flag) => hasWord(args, flag)) ? 'anywhere' : 'one'),
  variables: { session: 'COPILOT_AGENT_SESSION_ID', marker: 'COPILOT_CLI', sharedWithSubagents: true },
  typedCommands: { turn: 'none' },
};
