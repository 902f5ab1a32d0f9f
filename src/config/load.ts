import { join } from 'node:path';
import { keyOf } from '../files/key.ts';
import { readRecord, writeRecord } from '../files/records.ts';
import { attempt } from '../files/write.ts';
import { Failure } from '../model/failure.ts';
import type { Worktree } from '../model/worktree.ts';
import { cacheDir, configDir, dataDir, homeDir } from '../platform/places.ts';
import { DEFAULTS, type Config, type Settings } from './config.ts';
import { checkSettings } from './schema.ts';
import { search } from './search.ts';
import { findSources, type Owner } from './sources.ts';

/** The parsers and the schema take longer to load than a whole decision, so their result is kept until the text changes. */
function settingsIn(folder: string, owner: Owner, agents: string[]): Settings {
  const sources = findSources(folder, owner);
  if (sources.length === 0) return {};
  const key = keyOf(JSON.stringify([owner, agents, sources]));
  // The user's settings can name a program, so they stay out of the cache folder, which sandboxes often leave writable.
  const cache = join(owner === 'user' ? dataDir() : cacheDir(), 'config', `${keyOf(folder)}.json`);
  const cached = readRecord<{ key: string; settings?: Settings }>(cache);
  if (cached?.key === key && cached.settings) return cached.settings;

  const found = search(folder, sources);
  const settings = found ? checkSettings(found.file, found.value, owner, agents) : {};
  attempt(() => writeRecord(cache, { key, settings }));
  return settings;
}

const expandHome = (path: string): string => (path.startsWith('~') ? join(homeDir(), path.slice(1)) : path);

const overlay = (base: Config, settings: Settings): Config => ({
  ...base,
  ...settings,
  rules: { ...base.rules, ...settings.rules },
  snapshots: { ...base.snapshots, ...settings.snapshots },
  ...(settings.board && { board: expandHome(settings.board) }),
  ...(settings.channels && { channels: settings.channels.map(expandHome) }),
  ...(settings.logRoots && {
    logRoots: Object.fromEntries(
      Object.entries(settings.logRoots).map(([agent, roots]) => [agent, roots.map(expandHome)]),
    ),
  }),
});

/**
 * For hooks, which must go on: a file with a mistake sets nothing, and the other one still applies.
 * @param agents the names that `logRoots` may have
 */
export function loadConfigOrDefaults(agents: string[], worktree?: Worktree): { config: Config; problem?: string } {
  let config = DEFAULTS;
  let problem: string | undefined;
  const apply = (folder: string, owner: Owner): void => {
    try {
      config = overlay(config, settingsIn(folder, owner, agents));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      problem ??= error.message;
    }
  };
  apply(configDir(), 'user');
  if (worktree) apply(worktree.root, 'repository');
  return problem ? { config, problem } : { config };
}

export function loadConfig(agents: string[], worktree?: Worktree): Config {
  const { config, problem } = loadConfigOrDefaults(agents, worktree);
  if (problem) throw new Failure('usage', problem);
  return config;
}
