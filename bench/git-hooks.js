import { execSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** The variables that give git these sh scripts as its only hooks. From git 2.54, ours are settings and not files. */
export function withHookFiles({ stage }, scripts = {}) {
  const folder = join(stage.folder, ['hooks', ...Object.keys(scripts)].join('+'));
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(scripts))
    writeFileSync(join(folder, name), `#!/bin/sh\n${text}\n`, { mode: 0o700 });
  const listed = execSync("git config --name-only --get-regexp '^hook\\..*\\.command$' || true", {
    cwd: stage.root,
    env: stage.env,
  });
  const keys = listed.toString().split('\n').filter(Boolean);
  const settings = [`core.hooksPath=${folder}`, ...keys.map((key) => key.replace(/command$/, 'enabled=false'))];
  return { GIT_CONFIG_PARAMETERS: settings.map((setting) => `'${setting}'`).join(' ') };
}
