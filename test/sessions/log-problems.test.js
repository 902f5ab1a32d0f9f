import { vi } from 'vitest';
import { DEFAULTS } from '../../src/config/config.ts';
import { logProblems } from '../../src/sessions/log-problems.ts';
import { expect, test } from '../support/test.js';

test('a log store that cannot be read is named, and one that is missing or sound is not', async ({
  world,
  session,
}) => {
  vi.stubEnv('HOME', world.home);
  await session('claude-code');
  expect(logProblems(DEFAULTS)).toEqual([]);

  const [folder, database] = ['../home/.pi/agent/sessions', '../home/.local/share/opencode/opencode.db'];
  for (const path of [folder, database]) world.put(path, 'Neither a folder nor a database.\n'.repeat(50));
  expect(logProblems(DEFAULTS)).toEqual([
    { agent: 'pi', path: world.path(folder), problem: 'unreadable', cause: 'ENOTDIR' },
    {
      agent: 'opencode',
      path: world.path(database),
      problem: 'unreadable',
      cause: expect.stringContaining('not a database'),
    },
  ]);
});
