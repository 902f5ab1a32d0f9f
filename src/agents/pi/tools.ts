import { flatMap } from '../../model/lists.ts';
import { homeDir } from '../../platform/places.ts';
import type { Action } from '../events.ts';
import { reading, replacement, replacing, running, runningPowerShell, writing } from '../reading/actions.ts';
import { fieldsOf, listOf, stringOf, unpacked } from '../reading/fields.ts';
import { linesFrom } from '../reading/shown.ts';

export function translate(tool: string, given: unknown, cwd: string): Action[] {
  const input = fieldsOf(given);
  const path = stringOf(input.path)
    ?.replace(/^@/, '')
    .replace(/^~(?=\/)/, homeDir);
  switch (tool) {
    case 'bash':
      return running(cwd, input.command);
    case 'powershell':
      return runningPowerShell(cwd, input.command);
    case 'read':
      return reading(cwd, path, linesFrom(input.offset, input.limit));
    case 'write':
      return writing(cwd, path, input.content);
    case 'edit': {
      const edits = [...listOf(unpacked(input.edits)), input];
      return replacing(
        cwd,
        path,
        flatMap(edits, ({ oldText, newText }) => replacement(oldText, newText)),
      );
    }
    default:
      return [];
  }
}
