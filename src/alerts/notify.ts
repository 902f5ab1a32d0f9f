import { spawn } from 'node:child_process';
import { closeSync, existsSync } from 'node:fs';
import type { Config } from '../config/config.ts';
import { openScratchFile } from '../files/scratch.ts';
import { attempt } from '../files/write.ts';
import { plainEnvironment } from '../git/environment.ts';
import { dataDir, homeDir } from '../platform/places.ts';

/** One word that is no file is a command line, as in `notify: notify-send elbowroom "$(cat)"`. */
const wordsOf = (setting: string[]): string[] =>
  setting.length === 1 && !existsSync(setting[0] ?? '') ? ['/bin/sh', '-c', ...setting] : setting;

/** Starts the user's `notify` program with the text on standard input. Nothing waits for it, or minds if it fails. */
export function notify(config: Config, text: string): void {
  const [program, ...args] = wordsOf(config.notify ?? []);
  if (!program) return;
  attempt(() => {
    // A gate exits before a pipe would be written. The home folder keeps a relative name from meaning a repository's file.
    const input = openScratchFile(`${text}\n`, dataDir());
    const options = { cwd: homeDir(), env: plainEnvironment(), detached: true };
    spawn(program, args, { ...options, stdio: [input, 'ignore', 'ignore'] })
      .on('error', () => {})
      .unref();
    closeSync(input);
  });
}
