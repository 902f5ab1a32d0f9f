// Gemini reads no profile and gives hooks no say in PATH. But it loads a `.env` file, and bash runs what `BASH_ENV` names.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { shellWord } from '../../model/text.ts';
import { readText } from '../../platform/disk.ts';
import { hooksDir } from '../../platform/places.ts';
import { pathAfterScript } from '../hook-probe.ts';
import { type Entries, withLines } from '../settings/file.ts';
import { home, userHome } from './places.ts';

const COMMENT =
  "# Puts elbowroom's git shim on PATH. Gemini reads only the first .env that it finds, so this file hides ~/.env.";
const OURS = /^# Puts elbowroom's git shim on PATH\..*\r?\nBASH_ENV=.*(\r?\n)?/m;

const envFile = (): string => join(home(), '.env');
const bashEnv = (): string => join(hooksDir(), 'bash-env');

const strip = (text: string): string => text.replace(OURS, '');

function add(text: string): string {
  const [rest, script] = [strip(text), bashEnv()];
  const wouldHideSettings = rest === '' && existsSync(join(userHome(), '.env'));
  const isTaken = /^\s*(export\s+)?BASH_ENV\s*=/m.test(rest);
  // Bash expands the value, and the file's format has no way to escape a quote.
  if (wouldHideSettings || isTaken || /['$`\\\n]/.test(script)) return rest;
  const line = `BASH_ENV='${script}'`;
  return OURS.exec(text)?.[0].includes(line) ? text : withLines(rest, `${COMMENT}\n${line}\n`);
}

export const shimEntry = (wanted: boolean): Entries => ({
  path: envFile(),
  what: 'the git shim for gemini',
  wanted,
  add,
  strip,
});

export const commandPath = (): string | undefined =>
  OURS.test(readText(envFile()) ?? '')
    ? pathAfterScript(`PATH=$(BASH_ENV=${shellWord(bashEnv())} bash -c 'echo "$PATH"' </dev/null)`)
    : undefined;
