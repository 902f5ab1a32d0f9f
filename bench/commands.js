// Reports the share of typical agent commands for which the agent hook starts Node. Usage: node bench/commands.js
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const HOOKS = fileURLToPath(new URL('../hooks', import.meta.url));

/** In the file, a line that starts with a tab continues the command above it. */
export const typicalCommands = () =>
  readFileSync(new URL('commands.txt', import.meta.url), 'utf8')
    .split(/\n(?!\t)/)
    .filter((command) => command && !command.startsWith('#'))
    .map((command) => command.replaceAll('\n\t', '\n'));

/** What hooks/agent-filter says of each command. */
export function classify(commands) {
  const script = '. "$1/agent-filter"; while IFS= read -r line; do classify "$1" "$line"; echo "$effects"; done';
  const input = commands.map((command) => `${JSON.stringify(command).slice(1, -1)}\n`).join('');
  return execFileSync('/bin/sh', ['-fc', script, 'sh', HOOKS], { input, encoding: 'utf8' }).split('\n').slice(0, -1);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const effects = classify(typicalCommands());
  const starts = effects.filter((words) => /writes|git/.test(words)).length;
  console.log(`${starts} of ${effects.length} commands start Node (${((100 * starts) / effects.length).toFixed(1)}%)`);
}
