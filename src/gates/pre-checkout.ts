import { footprintsOf } from '../footprint/footprints.ts';
import { isGuarded, worktreeOf } from '../git/locate.ts';
import type { GitIntent } from '../model/intent.ts';
import { shellCommand } from '../model/text.ts';
import { realPath } from '../store/paths.ts';
import { openContext } from './context.ts';
import { conclude } from './exit.ts';
import { judgeFootprints } from './judge.ts';
import { prefetchFor } from './prefetch.ts';

/** A git command that this process was started for, with the environment that it has. */
export function gitIntent(args: string[], cwd: string): GitIntent {
  const env = Object.entries(process.env).flatMap(([name, value = '']) =>
    name.startsWith('GIT_') ? [[name, value]] : [],
  );
  return { kind: 'git', args, unknown: [], openEnded: false, cwd, env: Object.fromEntries(env) };
}

/** The hook that git lacks. The shim runs it with git's arguments, before git starts. */
export async function preCheckout(args: string[]): Promise<number> {
  const intents = [gitIntent(args, realPath('.'))];
  const here = worktreeOf(realPath('.'));
  const reading = prefetchFor(intents);
  const early = here && isGuarded(here) ? openContext(here.root, { words: args }) : undefined;
  await reading;
  const footprints = footprintsOf(intents);
  const root = footprints[0]?.worktree?.root;
  if (!root) return 0;
  const context = early && root === here?.root ? early : openContext(root, { words: args });
  return conclude(judgeFootprints(context, footprints, { gate: 'shim', command: shellCommand(['git', ...args]) }));
}
