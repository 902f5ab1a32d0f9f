// Our table in config.toml, added and removed as lines: a TOML writer would drop the user's comments.
import { isDeepStrictEqual } from 'node:util';
import type * as Toml from 'smol-toml';
import { lazy } from '../../platform/lazy.ts';
import { type Entries, withLines } from '../settings/file.ts';
import { isOurServer, mcpCommand } from '../settings/mcp.ts';

export interface CodexConfig {
  features?: { hooks?: boolean };
  hooks?: { state?: Record<string, { trusted_hash?: string; enabled?: boolean }> };
  mcp_servers?: Record<string, unknown>;
}

/** Codex starts a server with almost no environment, and these say where the logs and our own files are. */
const FORWARDED =
  `XDG_DATA_HOME XDG_CACHE_HOME XDG_CONFIG_HOME CROSS_SESSION_BOARD CLAUDE_CONFIG_DIR CODEX_HOME DSH_HOME
  DSH_SESSIONS_DIR PI_CODING_AGENT_DIR PI_CODING_AGENT_SESSION_DIR PI_COMS_DIR OPENCODE_DB GEMINI_CLI_HOME COPILOT_HOME
  QWEN_HOME QWEN_RUNTIME_DIR`.split(/\s+/);

/** Our table or one below it, from the blank line above it to its last line that is neither blank nor a comment. */
const OUR_TABLE =
  /(?<=^|\n)(?:\r?\n)?\[mcp_servers\.elbowroom[.\]].*(?:(?:\r?\n[ \t]*(?:#.*)?)*\r?\n[ \t]*[^\s[#].*)*(?:\r?\n)?/g;

const toml = (): typeof Toml => lazy('smol-toml');

export function parseConfig(text: string): CodexConfig {
  try {
    return toml().parse(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    // Only the first line of a message is shown, and the parser's has no place in it.
    if (error instanceof toml().TomlError) error.message = error.message.replace('\n', ` in line ${error.line}\n`);
    throw error;
  }
}

function withoutOurs(text: string): object {
  const config = parseConfig(text);
  return { ...config, mcp_servers: { ...config.mcp_servers, elbowroom: undefined } };
}

function strip(text: string): string {
  if (!isOurServer(parseConfig(text).mcp_servers?.elbowroom)) return text;
  const rest = text.replace(OUR_TABLE, '');
  if (parseConfig(rest).mcp_servers?.elbowroom || !isDeepStrictEqual(withoutOurs(rest), withoutOurs(text))) {
    throw new Error('mcp_servers.elbowroom is not a table of its own');
  }
  return rest;
}

function add(text: string): string {
  const old = parseConfig(text).mcp_servers?.elbowroom;
  if (old && (!isOurServer(old) || old.command === mcpCommand().command)) return text;
  const rest = strip(text);
  const table = `[mcp_servers.elbowroom]\n${toml()
    .stringify({ ...mcpCommand(), env_vars: FORWARDED })
    .trimEnd()}\n`;
  const added = withLines(rest, rest === '' ? table : `\n${table}`);
  // Throws where `mcp_servers` is an inline table, which cannot be added to.
  parseConfig(added);
  return added;
}

export const serverEntry = (wanted: boolean | undefined, path: string): Entries => ({
  path,
  what: 'the MCP server in codex',
  wanted,
  add,
  strip,
});
