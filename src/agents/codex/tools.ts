import { shellCommand } from '../../model/text.ts';
import { absolutePath } from '../../platform/paths.ts';
import type { Action } from '../events.ts';
import { runningPowerShell, runningUsualShell } from '../reading/actions.ts';
import { fieldsOf, stringOf } from '../reading/fields.ts';
import { patching } from '../reading/patch.ts';

/** The one form of shell command that Codex takes for a patch, and never runs. */
const HEREDOC_PATCH = /^\s*(?:cd +(?:'([^']+)'|"([^"]+)"|(\S+)) *&& *)?apply_?patch *<<.*\n\s*\*\*\* Begin Patch/;

/** A command is logged as text, or as the arguments of the shell that runs it. */
function commandText(command: unknown): string | undefined {
  if (!Array.isArray(command)) return stringOf(command);
  const words = command.map(String);
  return words.length === 3 && /^-l?c$/.test(words[1] ?? '') ? words[2] : shellCommand(words);
}

export function runningCommand(cwd: string, command: unknown, workdir: unknown): Action[] {
  const isPowerShell = Array.isArray(command) && /(^|[\\/])(powershell|pwsh)(\.exe)?$/i.test(String(command[0]));
  if (isPowerShell) return runningPowerShell(cwd, command.at(-1), workdir);
  return runningUsualShell(cwd, commandText(command), workdir);
}

export function translate(tool: string, given: unknown, cwd: string): Action[] {
  const input = fieldsOf(given);
  if (tool === 'apply_patch') return patching(cwd, stringOf(given) ?? input.command ?? input.input);
  if (!['Bash', 'exec_command', 'shell', 'shell_command'].includes(tool)) return [];
  const text = commandText(input.cmd ?? input.command);
  const heredoc = HEREDOC_PATCH.exec(text ?? '');
  if (!heredoc) return runningCommand(cwd, input.cmd ?? input.command, input.workdir);
  return patching(absolutePath(cwd, stringOf(input.workdir) ?? '.', heredoc.slice(1).find(Boolean) ?? '.'), text);
}
