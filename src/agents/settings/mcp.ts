import { isObject } from '../../model/json.ts';
import { launcherPath } from '../../platform/places.ts';
import type { Entries } from './file.ts';
import { checkJson, insertAt, removeAt, replaceAt, valueAt } from './json.ts';

export const mcpCommand = (): { command: string; args: string[] } => ({ command: launcherPath(), args: ['mcp'] });

/** A server that the user registered under our name is theirs to keep. */
export const isOurServer = (server: unknown): server is { command: unknown } =>
  isObject(server) && String([server.command].flat()[0]).endsWith('/elbowroom/launcher');

export interface JsonRegistry {
  agent: string;
  path: string;
  /** The object that holds the servers by name. */
  key: string;
  server: { command: unknown } & Record<string, unknown>;
  allowTrailingComma?: boolean;
}

export function serverEntry(wanted: boolean | undefined, registry: JsonRegistry): Entries {
  const { agent, path, key, server } = registry;
  const at = [key, 'elbowroom'];
  const registered = (text: string): unknown => {
    checkJson(text, registry);
    return valueAt(text, at);
  };
  const add = (text: string): string => {
    const old = registered(text);
    if (old === undefined) return insertAt(text, at, server);
    const hasMoved = isOurServer(old) && String(old.command) !== String(server.command);
    return hasMoved ? replaceAt(text, [...at, 'command'], server.command) : text;
  };
  const strip = (text: string): string => (isOurServer(registered(text)) ? removeAt(text, at) : text);
  return { path, what: `the MCP server in ${agent}`, wanted, add, strip };
}
