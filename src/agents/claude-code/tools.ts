import { worktreeOf } from '../../git/locate.ts';
import { flatMap } from '../../model/lists.ts';
import { shellCommand } from '../../model/text.ts';
import { realPath } from '../../platform/paths.ts';
import type { Action } from '../events.ts';
import { changing, reading, replacement, replacing, running, runningPowerShell, writing } from '../reading/actions.ts';
import { type Fields, fieldsOf, listOf } from '../reading/fields.ts';
import { linesFrom } from '../reading/shown.ts';

/** `ExitWorktree` can remove the linked worktree that the session is in, as this git command would. */
function leavingWorktree({ action, discard_changes: discards }: Fields, cwd: string): Action[] {
  const worktree = action === 'remove' ? worktreeOf(realPath(cwd)) : undefined;
  if (!worktree || worktree.gitDir === worktree.commonDir) return [];
  return running(cwd, shellCommand(['git', 'worktree', 'remove', ...(discards ? ['--force'] : []), worktree.root]));
}

export function translate(tool: string, given: unknown, cwd: string): Action[] {
  const input = fieldsOf(given);
  switch (tool) {
    case 'Bash':
      return running(cwd, input.command, undefined, input.run_in_background);
    case 'PowerShell':
      return runningPowerShell(cwd, input.command, undefined, input.run_in_background);
    case 'Monitor':
      return running(cwd, input.command, undefined, true);
    case 'ExitWorktree':
      return leavingWorktree(input, cwd);
    case 'Read':
      return reading(cwd, input.file_path, linesFrom(input.offset, input.limit));
    case 'Write':
      return writing(cwd, input.file_path, input.content);
    case 'Edit':
    case 'MultiEdit': {
      const edits = tool === 'Edit' ? [input] : listOf(input.edits);
      const replacements = flatMap(edits, (edit) => replacement(edit.old_string, edit.new_string, edit.replace_all));
      return replacing(cwd, input.file_path, replacements);
    }
    case 'NotebookEdit':
      return changing(cwd, input.notebook_path, { kind: 'opaque' });
    default:
      return [];
  }
}
