import { join, resolve } from 'node:path';
import { hasWord } from '../../platform/command-line.ts';
import { listFolder } from '../../platform/disk.ts';
import { xdgDir } from '../../platform/places.ts';
import { environment } from '../../platform/scope.ts';
import type { Agent, FoundLog } from '../agent.ts';
import { changedAt, faultOf, filesOf, withDatabase } from './database.ts';
import { hooks } from './hooks.ts';
import { openSession } from './log.ts';
import { translate } from './tools.ts';

const usualHome = (): string => join(xdgDir('XDG_DATA_HOME', '.local/share'), 'opencode');

function databasesOf(homes: string[]): string[] {
  const named = environment().OPENCODE_DB;
  const channels = (home: string): string[] => listFolder(home).filter((name) => /^opencode-.+\.db$/.test(name));
  const usual = homes.flatMap((home) => ['opencode.db', ...channels(home)].map((name) => join(home, name)));
  return named ? [...usual, resolve(usualHome(), named)] : usual;
}

function sessionsIn(path: string): FoundLog[] {
  const rows = withDatabase(path, (query) => query('SELECT id, time_updated FROM session')) ?? [];
  return rows.map((row) => ({ id: String(row.id), path, modifiedAt: Number(row.time_updated), bytes: 0 }));
}

export const opencode: Agent = {
  name: 'opencode',
  hooks,
  translate,
  homes: () => [usualHome()],
  logRoots: (homes) => databasesOf(homes).flatMap(filesOf),
  folders: (root) => (root.endsWith('-wal') ? [] : [root]),
  logsIn: sessionsIn,
  changedAt,
  faultOf,
  open: openSession,
  program: /(^|\/)\.?opencode(\.exe)?$/,
  hosting: (args) => (['serve', 'web', 'acp'].some((word) => hasWord(args, word)) ? 'anywhere' : 'several'),
  // opencode itself exports no session id; our plugin does.
  variables: { session: 'ELBOWROOM_SESSION_ID', marker: 'OPENCODE', pid: 'OPENCODE_PID' },
  typedCommands: { turn: 'own' },
};
