// Loads sessions from the source, in the test's own process, with a world's home as ours.
import { vi } from 'vitest';
import { DEFAULTS } from '../../src/config/config.ts';
import { loadSessions } from '../../src/sessions/load.ts';

export function load(world, { config, ...options } = {}) {
  vi.stubEnv('HOME', world.home);
  return loadSessions({ ...DEFAULTS, ...config }, options);
}

export const editsOf = (sessions, id) => sessions.activity(id).filter(({ kind }) => kind === 'edit');

export const commandsOf = (sessions, id) => sessions.activity(id).filter(({ kind }) => kind === 'command');
