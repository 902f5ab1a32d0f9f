import { join } from 'node:path';
import { flatMap } from '../../model/lists.ts';
import { listFolder } from '../../platform/disk.ts';
import type { Agent, LogRef } from '../agent.ts';
import { entriesOf, homesFrom } from '../reading/folders.ts';
import { foundLog, openRows } from '../reading/rows.ts';
import { hooks } from './hooks.ts';
import { format } from './log.ts';
import { list, logOf } from './registry.ts';
import { translate } from './tools.ts';

const logsNamed = (folder: string, pattern: RegExp): LogRef[] =>
  flatMap(listFolder(folder), (name) => {
    const id = pattern.exec(name)?.[1];
    return id ? [{ id, path: `${folder}/${name}` }] : [];
  });

const subagentFolder = (log: string): string => log.replace(/\.jsonl$/, '/subagents');

export const claudeCode: Agent = {
  name: 'claude-code',
  hooks,
  translate,
  homes: () => homesFrom('CLAUDE_CONFIG_DIR', '.claude'),
  logRoots: (homes) => homes.map((home) => join(home, 'projects')),
  folders: entriesOf,
  logsIn: (folder) => flatMap(logsNamed(folder, /^(.+)\.jsonl$/), foundLog),
  // A sub-agent's hook payloads name its parent's log.
  open: ({ id, path }) =>
    openRows(path.endsWith(`${id}.jsonl`) ? path : `${subagentFolder(path)}/agent-${id}.jsonl`, format),
  subagentLogs: ({ path }) => logsNamed(subagentFolder(path), /^agent-(.+)\.jsonl$/),
  registry: { list, logOf, listsSubagents: false },
  program: /(^|\/)claude(\.exe)?$|\/claude-code\/cli\.js$|\/claude\/versions\/[^/]+$/,
  hosting: () => 'one',
  variables: { session: 'CLAUDE_CODE_SESSION_ID', marker: 'CLAUDECODE', pid: 'CLAUDE_PID', sharedWithSubagents: true },
};
