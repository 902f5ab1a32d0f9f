// For profiling: a script for each case that is a single command, to run while the workload's sessions are alive.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const word = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

export function writeScripts(workload, cases) {
  const folder = join(workload.stage.folder, 'cases');
  mkdirSync(folder);
  const write = (name, { cwd, env, argv, input }) => {
    const variables = Object.entries(env).map(([key, value]) => word(`${key}=${value}`));
    if (input) writeFileSync(join(folder, `${name}.json`), input);
    const redirect = input ? `<${word(join(folder, `${name}.json`))}` : '';
    const script = `#!/bin/sh\ncd ${word(cwd)}\nexec env -i ${[...variables, ...argv.map(word)].join(' ')} "$@" ${redirect}\n`;
    writeFileSync(join(folder, name), script, { mode: 0o700 });
  };
  for (const { name, command } of cases) if (command) write(name, command(workload));
  write('as-caller', { cwd: workload.stage.root, env: workload.caller.env, argv: [] });
  return folder;
}
