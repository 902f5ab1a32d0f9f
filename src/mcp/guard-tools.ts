import { z } from 'zod';
import { check } from '../engine/check.ts';
import { realPath } from '../platform/paths.ts';
import { currentScope } from '../platform/scope.ts';
import { claimPaths } from '../queries/claim.ts';
import { MAX_CHARACTERS } from '../queries/limits.ts';
import { defineTool, type Tool } from './tool.ts';

const checkTool = defineTool({
  name: 'check',
  description:
    "Says whether a shell command would be blocked for taking or destroying another session's work. Runs nothing.",
  readOnly: true,
  input: {
    command: z.string().describe('Shell text.'),
    cwd: z.string().optional().describe("Where it would run, if not in your session's folder."),
  },
  run(viewer, { command, cwd = '.' }) {
    const request = {
      ...currentScope(),
      gate: 'check',
      cwd: realPath(viewer.cwd, cwd),
      command,
      caller: viewer.caller,
    };
    return check({ ...request, dryRun: true }).message ?? 'Nothing stands in its way.';
  },
});

const claim = defineTool({
  name: 'claim',
  description: 'Keeps other sessions from writing to some paths, until your session ends or runs `elbowroom release`.',
  input: {
    globs: z.array(z.string().min(1)).min(1).describe("Files, folders or patterns, relative to your session's folder."),
    why: z.string().max(MAX_CHARACTERS).optional().describe('Shown to a session that the claim blocks.'),
  },
  run: (viewer, { globs, why }) => claimPaths(viewer, globs, why),
});

export const GUARD_TOOLS: Tool[] = [checkTool, claim];
