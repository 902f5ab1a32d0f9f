import type { Action } from '../events.ts';
import { reading, replacement, replacing, runningUsualShell, writing } from '../reading/actions.ts';
import { fieldsOf, numberOf } from '../reading/fields.ts';
import { linesAfter, linesBetween } from '../reading/shown.ts';

export function translate(tool: string, given: unknown, cwd: string): Action[] {
  const input = fieldsOf(given);
  switch (tool) {
    case 'run_shell_command':
      return runningUsualShell(cwd, input.command, input.dir_path, input.is_background);
    case 'read_file':
      return reading(
        cwd,
        input.file_path,
        linesBetween(input.start_line, input.end_line) ?? linesAfter(input.offset, input.limit),
      );
    case 'write_file':
      return writing(cwd, input.file_path, input.content);
    case 'replace': {
      const all = input.allow_multiple ?? (numberOf(input.expected_replacements) ?? 1) > 1;
      return replacing(cwd, input.file_path, replacement(input.old_string, input.new_string, all));
    }
    default:
      return [];
  }
}
