// Runs the command hooks in a settings file, as an agent does.
import { existsSync, readFileSync } from 'node:fs';

function commandsFor(settings, { hook_event_name: event, tool_name: tool }) {
  const groups = (settings && existsSync(settings) && JSON.parse(readFileSync(settings, 'utf8')).hooks?.[event]) || [];
  const matches = ({ matcher }) => !tool || !matcher || matcher === '*' || new RegExp(`^(${matcher})$`).test(tool);
  return groups.filter(matches).flatMap((group) => group.hooks.map(({ command }) => command));
}

/** How Claude Code and Codex take a hook's answer. */
function hearCommon({ status, stdout, stderr }) {
  const output = (stdout.trim() && JSON.parse(stdout).hookSpecificOutput) || {};
  const texts = [status === 2 && stderr, output.permissionDecisionReason, output.additionalContext];
  return { refused: status === 2 || output.permissionDecision === 'deny', texts };
}

/** Whether the call is refused, and what the model is told. */
export async function fireHooks(settings, payload, run, hear = hearCommon) {
  const answer = { refused: false, told: '' };
  for (const command of commandsFor(settings, payload)) {
    const { refused, texts } = hear(await run(command, JSON.stringify(payload)), payload);
    answer.refused ||= refused;
    for (const text of texts.filter(Boolean)) answer.told += `${text}\n`;
  }
  return answer;
}
