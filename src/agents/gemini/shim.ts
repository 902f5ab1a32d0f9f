// Gemini reads no profile and gives hooks no say in PATH. But it loads a `.env` file, and bash runs what `BASH_ENV` names.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hooksDir } from '../../platform/places.ts';
import { type Entries, withLines } from '../settings/file.ts';
import { home, userHome } from './places.ts';

const COMMENT =
  "# Puts elbowroom's git shim on PATH. Gemini reads only the first .env that it finds, so this file hides ~/.env.";
const OURS = /^# Puts elbowroom's git shim on PATH\..*\r?\nBASH_ENV=.*(\r?\n)?/m;

const strip = (text: string): string => text.replace(OURS, '');

function add(text: string): string {
  const [rest, script] = [strip(text), join(hooksDir(), 'bash-env')];
  const wouldHideSettings = rest === '' && existsSync(join(userHome(), '.env'));
  const isTaken = /^\s*(export\s+)?BASH_ENV\s*=/m.test(rest);
  // Bash expands the value, and the file's format has no way to escape a quote.
  if (wouldHideSettings || isTaken || /['$`\\\n]/.test(script)) return rest;
  const line = `BASH_ENV='${script}'`;
  return OURS.exec(text)?.[0].includes(line) ? text : withLines(rest, `${COMMENT}\n${line}\n`);
}

export const shimEntry = (wanted: boolean): Entries => ({
  path: join(home(), '.env'),
  what: 'the git shim for gemini',
  wanted,
  add,
  strip,
});
