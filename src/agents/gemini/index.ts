import { join } from 'node:path';
import { flatMap } from '../../model/lists.ts';
import { hasWord } from '../../platform/command-line.ts';
import { homeDir } from '../../platform/places.ts';
import type { Agent, Log, LogRef } from '../agent.ts';
import { entriesOf } from '../reading/folders.ts';
import { foundLog, openRows } from '../reading/rows.ts';
import { hooks } from './hooks.ts';
import { formatOf } from './log.ts';
import { home, logsIn, originOf, subagentLogs } from './places.ts';
import { translate } from './tools.ts';

function open({ path }: LogRef): Log | undefined {
  const log = openRows(
    path,
    formatOf(() => originOf(path)),
  );
  // A new session can append to the log of an ended one, so the file's time is no sign of life.
  return log && { ...log, modifiedAt: undefined };
}

export const gemini: Agent = {
  name: 'gemini',
  hooks,
  translate,
  homes: () => [home(), join(homeDir(), '.gemini')],
  logRoots: (homes) => homes.map((one) => join(one, 'tmp')),
  folders: (root) => entriesOf(root).map((project) => `${project}/chats`),
  logsIn: (chats) => flatMap(logsIn(chats), foundLog),
  open,
  subagentLogs,
  program: /(^|\/)gemini(\.js)?$|\/@google\/gemini-cli\//,
  hosting: (args) => (hasWord(args, '--acp') || hasWord(args, '--experimental-acp') ? 'anywhere' : 'one'),
  variables: { marker: 'GEMINI_CLI' },
  typedCommands: { turn: 'none' },
  turnsOffGitHooks: true,
};
