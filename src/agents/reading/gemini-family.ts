// What Gemini CLI and Qwen Code, which began as a fork of it, have in common in their logs.
import type { Action, Findings } from '../events.ts';
import { type Fields, listOf, stringOf } from './fields.ts';
import { replacementsOfDiff } from './patch.ts';

/** The text of a message's parts, without the model's thoughts and what hooks have added. */
export const textOfParts = (parts: unknown): string =>
  stringOf(parts) ??
  listOf(parts)
    .flatMap(({ text, thought }) => (typeof text === 'string' && !thought ? text : []))
    .filter((text) => !/^\s*<(hook_context|system-reminder)>/.test(text))
    .join('\n');

/** What the result of a write or an edit shows of the file, beyond what the call asked for. */
export function findingsOfDisplay([action]: Action[], display: Fields, output: string): Findings {
  if (action?.kind !== 'edit') return {};
  if (display.isNewFile === true || /^(Successfully created|Created new file)/.test(output)) return { before: null };
  const before = display.truncatedForSession ? undefined : stringOf(display.originalContent);
  if (before === undefined || action.change.kind !== 'replace') return { before };
  const at = before.indexOf(action.change.replacements[0]?.before ?? '');
  if (at >= 0) return { line: before.slice(0, at).split('\n').length };
  // The tool has forgiven a difference in white space, so only its diff says what was replaced.
  const replacements = replacementsOfDiff(stringOf(display.fileDiff) ?? '');
  return replacements?.length ? { change: { kind: 'replace', replacements } } : {};
}
