import type { Action } from '../events.ts';
import { changing, reading, replacement, replacing, runningUsualShell, writing } from '../reading/actions.ts';
import { fieldsOf } from '../reading/fields.ts';
import { linesAfter } from '../reading/shown.ts';

export function translate(tool: string, given: unknown, cwd: string): Action[] {
  const input = fieldsOf(given);
  switch (tool) {
    case 'run_shell_command':
    case 'monitor':
      return runningUsualShell(cwd, input.command, input.directory, tool === 'monitor' || input.is_background);
    case 'read_file':
      return reading(cwd, input.file_path, linesAfter(input.offset, input.limit));
    case 'write_file':
      return writing(cwd, input.file_path, input.content);
    case 'edit':
      return replacing(cwd, input.file_path, replacement(input.old_string, input.new_string, input.replace_all));
    case 'notebook_edit':
      return changing(cwd, input.notebook_path, { kind: 'opaque' });
    default:
      return [];
  }
}
