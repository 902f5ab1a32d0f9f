// A call of Claude Code's hook, run as Claude Code runs it: through sh, with JSON on standard input.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const bash = (command) => ({ tool_name: 'Bash', tool_input: { command } });

export function installedHook({ stage }, event = 'PreToolUse') {
  const settings = JSON.parse(readFileSync(join(stage.home, '.claude/settings.json'), 'utf8'));
  return settings.hooks[event][0].hooks[0].command;
}

/** @param fields the tool and its input, and whatever else differs from a new call's `PreToolUse` */
export function hookCall({ caller }, hook, fields, check) {
  const { id, cwd } = caller.session;
  const payload = { session_id: id, transcript_path: caller.format.logPath(caller.session), cwd };
  const { hook_event_name = 'PreToolUse', tool_use_id = randomUUID(), ...tool } = fields;
  const input = JSON.stringify({ ...payload, hook_event_name, ...tool, tool_use_id });
  return { argv: ['sh', '-c', hook], cwd, env: caller.env, input, check };
}
