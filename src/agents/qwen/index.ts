import { dirname, join } from 'node:path';
import { flatMap } from '../../model/lists.ts';
import { hasWord } from '../../platform/command-line.ts';
import type { Agent } from '../agent.ts';
import { homesFrom, logsNamed } from '../reading/folders.ts';
import { foundLog, openRows } from '../reading/rows.ts';
import { hooks } from './hooks.ts';
import { format } from './log.ts';
import { chatFolders, list, logOf, logRoots } from './registry.ts';
import { translate } from './tools.ts';

export const qwen: Agent = {
  name: 'qwen',
  hooks,
  translate,
  homes: () => homesFrom('QWEN_HOME', '.qwen'),
  logRoots,
  folders: chatFolders,
  logsIn: (chats) => flatMap(logsNamed(chats, /^([^.]+)\.jsonl$/), foundLog),
  open: ({ path }) => openRows(path, format),
  subagentLogs: ({ id, path }) => logsNamed(join(dirname(path), '../subagents', id), /^agent-(.+)\.jsonl$/),
  registry: { list, logOf, listsSubagents: false, isPartial: true },
  program: /(^|\/)qwen$|\/qwen-code\/(dist\/)?cli(-entry)?\.js$/,
  hosting: (args) => (hasWord(args, '--acp') || hasWord(args, 'serve') ? 'anywhere' : 'one'),
  variables: {
    session: 'QWEN_CODE_SESSION_ID',
    subagent: 'QWEN_CODE_AGENT_ID',
    marker: 'QWEN_CODE',
    sharedWithSubagents: true,
  },
  typedCommands: { turn: 'none' },
};
