import { rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { afterEach, vi } from 'vitest';
import { DEFAULTS } from '../../src/config/config.ts';
import { worktreeAt } from '../../src/git/locate.ts';
import { historiesOf } from '../../src/snapshots/history.ts';
import { pruneSnapshots } from '../../src/snapshots/prune.ts';
import { saveSnapshot } from '../../src/snapshots/save.ts';
import { expect, test } from '../support/test.js';
import { storedFiles } from '../support/watching.js';

const DAY = 86_400_000;
const limits = (snapshots) => ({ ...DEFAULTS, snapshots: { ...DEFAULTS.snapshots, ...snapshots } });

function save(world, name, { content, kind = 'seen', config = DEFAULTS } = {}) {
  if (content !== undefined) world.put(name, content);
  const files = [{ path: world.path(name), owners: [] }];
  return saveSnapshot(worktreeAt(world.root), config, { root: world.root, files, cause: { kind } });
}

const versions = (world) =>
  [...historiesOf(worktreeAt(world.root))].flatMap(({ versions }) =>
    versions.map(({ content }) => content.bytes.toString().slice(0, 4)),
  );

afterEach(() => vi.useRealTimers());

test('an unchanged file is saved once, and a write with the same size and time is not missed', ({ world }) => {
  save(world, 'plan.md', { content: 'one' });
  expect(save(world, 'plan.md').id).toBeUndefined();
  const { atime, mtime } = statSync(world.path('plan.md'));
  world.put('plan.md', 'two');
  utimesSync(world.path('plan.md'), atime, mtime);
  save(world, 'plan.md');

  expect(versions(world)).toEqual(['one', 'two']);
});

test('a file over the cap is named as unsaved', ({ world }) => {
  const options = { content: Buffer.alloc(2 << 20), config: limits({ maxFileMegabytes: 1 }) };

  expect(save(world, 'big.bin', options)).toEqual({
    saved: [],
    unsaved: [{ path: world.path('big.bin'), why: 'too-large' }],
  });
  expect(versions(world)).toEqual([]);
});

test('the size cap holds without a watcher, and a lost version outlives newer ordinary ones', ({ world }) => {
  const config = limits({ maxTotalMegabytes: 1 });
  save(world, 'plan.md', { content: 'LOST'.repeat(75_000), kind: 'before-command', config });
  for (const mark of ['v1..', 'v2..', 'v3..', 'v4..']) save(world, 'plan.md', { content: mark.repeat(75_000), config });

  expect(versions(world)).toEqual(['LOST', 'v3..', 'v4..']);
});

test('a version expires seven days after it left the disk, not after it was saved', ({ world }) => {
  const prunedAfter = (days) => {
    vi.setSystemTime(Date.now() + days * DAY);
    pruneSnapshots(worktreeAt(world.root), DEFAULTS);
    return versions(world);
  };
  save(world, 'plan.md', { content: 'LOST' });
  vi.setSystemTime(Date.now() + 6 * DAY);
  save(world, 'plan.md', { content: 'next' });

  expect(prunedAfter(6)).toContain('LOST');
  expect(prunedAfter(2)).not.toContain('LOST');
});

test('a store that cannot be written to fails the files, and a ruined one is filled again', ({ world }) => {
  world.put('.git/elbowroom/snapshots', 'in the way');
  expect(save(world, 'plan.md', { content: 'one' })).toEqual({
    saved: [],
    unsaved: [{ path: world.path('plan.md'), why: 'failed' }],
  });
  rmSync(world.path('.git/elbowroom/snapshots'));

  for (const extension of ['.json', '.data']) {
    save(world, 'plan.md');
    for (const file of storedFiles(world, extension)) writeFileSync(file, '{');
    save(world, 'plan.md');
    expect(versions(world)).toEqual(['one']);
  }
});
