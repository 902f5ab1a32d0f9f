import type { Action } from '../events.ts';
import { reading, replacement, replacing, runningUsualShell, writing } from '../reading/actions.ts';
import { fieldsOf, listOf } from '../reading/fields.ts';
import { patching } from '../reading/patch.ts';
import { linesFrom } from '../reading/shown.ts';

export function translate(tool: string, given: unknown, cwd: string): Action[] {
  const input = fieldsOf(given);
  if (tool === 'bash') return runningUsualShell(cwd, input.command, input.workdir);
  if (tool === 'read') return reading(cwd, input.filePath, linesFrom(input.offset, input.limit));
  if (tool === 'write') return writing(cwd, input.filePath, input.content);
  if (tool === 'apply_patch' || tool === 'patch') return patching(cwd, input.patchText);
  if (tool !== 'edit' && tool !== 'multiedit') return [];
  const edits = tool === 'edit' ? [input] : listOf(input.edits);
  return replacing(
    cwd,
    input.filePath,
    edits.flatMap((edit) => replacement(edit.oldString, edit.newString, edit.replaceAll)),
  );
}
