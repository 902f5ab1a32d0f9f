import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { test as base } from 'vitest';
import { startSession } from './session.js';
import { World } from './world.js';

export { describe, expect } from 'vitest';

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from this pattern
  world: async ({}, use) => {
    const world = await World.create();
    await use(world);
    await world.destroy();
  },
  session: async ({ world }, use) => {
    // `init` installs hooks only for the agents that it finds.
    for (const home of ['.claude', '.codex']) mkdirSync(join(world.home, home), { recursive: true });
    await use((agent, options) => startSession(world, agent, options));
  },
});
