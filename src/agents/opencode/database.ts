// opencode's database also holds credentials: it is opened read-only, never copied, and asked only about sessions.
import { pathToFileURL } from 'node:url';
import type Database from 'libsql';
import { messageOf } from '../../model/failure.ts';
import { statOf } from '../../platform/disk.ts';
import { lazy } from '../../platform/lazy.ts';
import { cached } from '../../platform/scope.ts';
import { type Fields, listOf } from '../reading/fields.ts';

export type Query = (sql: string, ...values: (string | number)[]) => Fields[];

const journalOf = (path: string): string => `${path}-wal`;

export const filesOf = (path: string): string[] => [path, journalOf(path)];

export const changedAt = (path: string): number => Math.max(...filesOf(path).map((file) => statOf(file)?.mtimeMs ?? 0));

export const stampOf = (path: string): string => `${changedAt(path)} ${statOf(journalOf(path))?.size}`;

/** One look at the sessions shares a connection, which is closed as soon as that look is over. */
function connect(path: string): Database.Database {
  const shared = cached(`database ${path} ${stampOf(path)}`, (): { open?: Database.Database } => ({}));
  if (shared.open) return shared.open;
  // With no journal nobody is writing, and an ordinary reader would leave journal files behind.
  const mode = statOf(journalOf(path)) ? 'mode=ro' : 'immutable=1';
  const database = new (lazy<typeof Database>('libsql'))(`${pathToFileURL(path).href}?${mode}`, { timeout: 500 });
  shared.open = database;
  setImmediate(() => {
    shared.open = undefined;
    database.close();
  });
  return database;
}

/** Why the sessions in a database cannot be read, if they cannot. */
export function faultOf(path: string): string | undefined {
  if (path.endsWith('-wal') || !statOf(path)) return undefined;
  try {
    connect(path)
      .prepare('SELECT session.directory, message.data, part.data FROM session, message, part LIMIT 0')
      .all();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** Undefined if the database is missing, damaged or locked. */
export function withDatabase<T>(path: string, use: (query: Query) => T): T | undefined {
  if (!statOf(path)) return undefined;
  try {
    const database = connect(path);
    return use((sql, ...values) => listOf(database.prepare(sql).all(values)));
  } catch {
    return undefined;
  }
}
