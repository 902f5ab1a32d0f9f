import { check } from '../engine/check.ts';
import { resolveInvocation } from '../git/invocation.ts';
import type { GitIntent } from '../model/intent.ts';
import { shellCommand } from '../model/text.ts';
import { realPath } from '../platform/paths.ts';
import { currentScope } from '../platform/scope.ts';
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
  const cwd = realPath('.');
  const command = shellCommand(['git', ...args]);
  const intent = gitIntent(args, cwd);
  // The repository that the command acts on has the settings and the journal, wherever it is typed.
  const root = resolveInvocation(intent)?.worktree.root ?? cwd;
  return conclude(
    check({ ...currentScope(), gate: 'shim', cwd: root, command, intents: [intent], caller: { words: args } }),
  );
}
