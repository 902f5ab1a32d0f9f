import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { homeDir } from '../../platform/places.ts';
import { environment } from '../../platform/scope.ts';

/** Where agent-cross-session-mcp keeps its board, if DSH has a home on this machine. */
export function boardInHome(): string | undefined {
  const home = environment().DSH_HOME || join(homeDir(), '.dsh');
  return existsSync(home) ? join(home, 'cross-session', 'board.jsonl') : undefined;
}
