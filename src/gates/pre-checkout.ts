import { openContext } from '../engine/context.ts';
import { judgeFootprints } from '../engine/judge.ts';
import { footprintsOf } from '../footprint/footprints.ts';
import type { GitIntent } from '../model/intent.ts';
import { shellCommand } from '../model/text.ts';
import { realPath } from '../platform/paths.ts';
import { conclude } from './exit.ts';

/** A git command that this process was started for, with the environment that it has. */
export function gitIntent(args: string[], cwd: string): GitIntent {
  const env = Object.entries(process.env).flatMap(([name, value = '']) =>
    name.startsWith('GIT_') ? [[name, value]] : [],
  );
  return { kind: 'git', args, unknown: [], openEnded: false, cwd, env: Object.fromEntries(env) };
}

/** The hook that git lacks. The shim runs it with git's arguments, before git starts. */
export function preCheckout(args: string[]): number {
  const footprints = footprintsOf([gitIntent(args, realPath('.'))]);
  const root = footprints[0]?.worktree?.root;
  if (!root) return 0;
  const context = openContext(root, { words: args });
  return conclude(judgeFootprints(context, footprints, { gate: 'shim', command: shellCommand(['git', ...args]) }));
}
