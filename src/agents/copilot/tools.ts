import { keyOf } from '../../files/key.ts';
import type { Action } from '../events.ts';
import { reading, replacement, replacing, running, runningPowerShell, writing } from '../reading/actions.ts';
import { fieldsOf } from '../reading/fields.ts';
import { patching } from '../reading/patch.ts';
import { linesIn } from '../reading/shown.ts';

/** The log has Copilot's own names for its tools, and the hooks have Claude Code's. */
export function translate(tool: string, given: unknown, cwd: string): Action[] {
  const input = fieldsOf(given);
  const background = input.mode === 'async' || input.detach;
  switch (tool) {
    case 'bash':
    case 'Bash':
      return running(cwd, input.command, undefined, background);
    case 'powershell':
      return runningPowerShell(cwd, input.command, undefined, background);
    case 'view':
    case 'Read':
      return reading(cwd, input.path, linesIn(input.view_range));
    case 'create':
    case 'Write':
      return writing(cwd, input.path, input.file_text);
    case 'edit':
    case 'apply_patch':
    case 'Edit':
      if (typeof given === 'string') return patching(cwd, given);
      return replacing(cwd, input.path, replacement(input.old_str, input.new_str ?? ''));
    default:
      return [];
  }
}

/** The hooks are given no call id, so the log and the hooks both name a call after what it does. */
export const callIdOf = (actions: Action[]): string | undefined =>
  actions.length > 0 ? keyOf(JSON.stringify(actions)) : undefined;
