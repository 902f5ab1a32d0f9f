import type { RuleName } from '../model/verdict.ts';

export const LEVELS = ['block', 'warn', 'off'] as const;
type Level = (typeof LEVELS)[number];

export interface Config {
  /** A rule that is not named here acts as it does by default. */
  rules: Partial<Record<RuleName, Level>>;
  /** How a caller who is no agent is treated. */
  people: Level;
  /** Globs of files that are never at stake. */
  ignore: string[];
  idleMinutes: number;
  snapshots: { days: number; maxFileMegabytes: number; maxTotalMegabytes: number };
  board?: string;
  channels: string[];
  /** For each agent, further homes to read logs from. Globs are allowed. */
  logRoots: Record<string, string[]>;
  scope: 'repository' | 'machine';
  /** A program and its arguments, started for each block and loss. */
  notify?: string[];
  /** Whether the agent hooks put the `git` shim first on the PATH of an agent's commands. */
  shim: boolean;
}

/** What one file sets. */
export type Settings = Partial<Omit<Config, 'snapshots'>> & { snapshots?: Partial<Config['snapshots']> };

export const DEFAULTS: Config = {
  rules: {},
  people: 'warn',
  // Every session regenerates these.
  ignore: [
    'package-lock.json',
    'npm-shrinkwrap.json',
    'yarn.lock',
    'pnpm-lock.yaml',
    'bun.lock',
    'bun.lockb',
    'deno.lock',
    'Cargo.lock',
    'go.sum',
    'poetry.lock',
    'uv.lock',
    'pdm.lock',
    'Pipfile.lock',
    'Gemfile.lock',
    'composer.lock',
    'mix.lock',
    'pubspec.lock',
    'Podfile.lock',
    'flake.lock',
  ],
  idleMinutes: 240,
  snapshots: { days: 7, maxFileMegabytes: 20, maxTotalMegabytes: 500 },
  channels: [],
  logRoots: {},
  scope: 'repository',
  shim: true,
};
