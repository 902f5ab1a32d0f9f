import { type Judgement, judgeFootprints } from '../../engine/judge.ts';
import { pushFootprint } from '../../footprint/hooks.ts';
import { type Hook, PASSED, readInput } from './hook.ts';

export function prePush(hook: Hook): Judgement {
  const footprint = pushFootprint(hook.worktree, readInput());
  if (!footprint.drops?.commits.length) return PASSED;
  return judgeFootprints(hook.context(), [{ ...footprint, intent: hook.intent }], {
    gate: 'pre-push',
    command: hook.command,
  });
}
