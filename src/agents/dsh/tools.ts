import type { Action } from '../events.ts';
import { changing, reading, replacement, replacing, running, runningPowerShell, writing } from '../reading/actions.ts';
import { type Fields, fieldsOf, numberOf, stringOf, unpacked } from '../reading/fields.ts';
import { patching } from '../reading/patch.ts';
import { linesFrom, linesIn } from '../reading/shown.ts';

/** `str_replace_editor` is several tools in one, chosen by `command`. */
function translateEditor(input: Fields, cwd: string): Action[] {
  switch (input.command) {
    case 'view':
      return reading(cwd, input.path, linesIn(input.view_range));
    case 'create':
      return writing(cwd, input.path, input.file_text);
    case 'str_replace':
      return replacing(cwd, input.path, replacement(input.old_str, input.new_str ?? ''));
    case 'insert': {
      const after = (stringOf(input.new_str) ?? '').replace(/\n?$/, '\n');
      const line = (numberOf(input.insert_line) ?? 0) + 1;
      return changing(cwd, input.path, { kind: 'replace', replacements: [{ before: '', after, line }] });
    }
    default:
      return changing(cwd, input.path, { kind: 'opaque' });
  }
}

export function translate(tool: string, given: unknown, cwd: string): Action[] {
  const input = fieldsOf(unpacked(given));
  switch (tool) {
    case 'bash':
      return running(cwd, input.command, input.workdir, input.run_in_background);
    case 'pwsh':
      return runningPowerShell(cwd, input.command, input.workdir, input.run_in_background);
    case 'read':
      return reading(cwd, input.file_path, linesFrom(input.offset, input.limit));
    case 'write':
      return writing(cwd, input.file_path, input.content);
    case 'edit':
      return replacing(cwd, input.file_path, replacement(input.old_string, input.new_string, input.replace_all));
    case 'str_replace_editor':
      return translateEditor(input, cwd);
    case 'apply_patch':
      return patching(cwd, input.input ?? given);
    default:
      return [];
  }
}
