import { Failure } from '../model/failure.ts';
import { system } from '../platform/system.ts';

/** Stops a command that needs the gates on a system that has none. */
export function requireGates(command: string): void {
  if (system().hasGates) return;
  throw new Failure(
    'failed',
    `\`${command}\` does not work on Windows: the gates need Linux or macOS. Nothing was changed.`,
    [
      'These work here without `init`: peers, session, overlaps, whoami, board, announce and mcp.',
      'To guard a repository, run the agents and elbowroom inside WSL.',
    ],
  );
}
