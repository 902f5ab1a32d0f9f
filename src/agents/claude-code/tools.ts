import { flatMap } from '../../model/lists.ts';
import type { Action } from '../events.ts';
import { changing, reading, replacement, replacing, running, writing } from '../reading/actions.ts';
import { fieldsOf, listOf } from '../reading/fields.ts';

export function translate(tool: string, given: unknown, cwd: string): Action[] {
  const input = fieldsOf(given);
  switch (tool) {
    case 'Bash':
      return running(cwd, input.command, undefined, input.run_in_background);
    case 'Read':
      return reading(cwd, input.file_path);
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
