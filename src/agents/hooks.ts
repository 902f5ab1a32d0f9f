import type { Worktree } from '../model/worktree.ts';
import type { HookDialect } from './hook-protocol.ts';

export interface FileEdit {
  /** With symlinks resolved, so that replacing the file keeps a link to it. */
  path: string;
  /** Undefined removes the file. */
  content: string | undefined;
  what: string;
}

export interface Wanted {
  hooks: boolean;
  /** Undefined leaves the MCP server registered or not, as it is. */
  mcp: boolean | undefined;
}

export interface Finding {
  ok: boolean;
  what: string;
  mend?: string;
}

/** How our hooks and MCP server get into one agent. */
export interface AgentHooks {
  isPresent(): boolean;
  /** Only real changes. Writes nothing, and throws a Failure that names a file it cannot parse. */
  plan(wanted: Wanted): FileEdit[];
  /** Absent where its hooks speak as Claude Code's do. */
  dialect?: HookDialect;
  /** What the user still has to do after `init`. */
  advice?: string;
  /** The PATH of the agent's commands once its hook has run. Undefined where we have no way to change it. */
  commandPath?(): string | undefined;
  /** Fires the installed hook. */
  diagnose(worktree: Worktree): Finding[];
}
