import { join } from 'node:path';
import { flatMap } from '../../model/lists.ts';
import type { Agent } from '../agent.ts';
import { entriesOf, homesFrom, logsNamed } from '../reading/folders.ts';
import { foundLog, openRows } from '../reading/rows.ts';
import { hooks } from './hooks.ts';
import { format } from './log.ts';
import { list, logOf } from './registry.ts';
import { subagentFolder, subagentLogs } from './subagents.ts';
import { translate } from './tools.ts';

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
  subagentLogs,
  isReadableFromAnyTurn: true,
  registry: { list, logOf, listsSubagents: false },
  program: /(^|\/)claude(\.exe)?$|\/claude-code\/cli\.js$|\/claude\/versions\/[^/]+$/,
  hosting: () => 'one',
  // CLAUDECODE is no marker, since other agents set it too.
  variables: { session: 'CLAUDE_CODE_SESSION_ID', pid: 'CLAUDE_PID', sharedWithSubagents: true },
  // Its hooks and MCP servers, which also run between turns, have the first. With the second it keeps no log.
  typedCommands: { lacks: ['CLAUDE_PROJECT_DIR', 'CLAUDE_CODE_SKIP_PROMPT_HISTORY'], turn: 'none' },
};
