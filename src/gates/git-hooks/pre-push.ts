import { type Answer } from '../../engine/request.ts';
import { pushFootprint } from '../../footprint/hooks.ts';
import { type Hook, PASSED, readInput } from './hook.ts';

export function prePush(hook: Hook): Answer {
  const footprint = pushFootprint(hook.worktree, readInput());
  if (!footprint.drops?.commits.length) return PASSED;
  return hook.check('pre-push', [{ ...footprint, intent: hook.intent }]);
}
