import { rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { afterEach, vi } from 'vitest';
import { DEFAULTS } from '../../src/config/config.ts';
import { worktreeAt } from '../../src/git/locate.ts';
import { inScope, currentScope } from '../../src/platform/scope.ts';
import { applyDelta, deltaBetween } from '../../src/snapshots/delta.ts';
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

test('when time runs out, the files that are left are named as unsaved', ({ world }) => {
  const result = inScope({ ...currentScope(), deadline: 0 }, () => save(world, 'plan.md', { content: 'one' }));

  expect(result).toEqual({ saved: [], unsaved: [{ path: world.path('plan.md'), why: 'out-of-time' }] });
});

const rows = (count) => Array.from({ length: count }, (_, n) => `export const value${n} = lookUp('row ${n}');\n`);

test('forty small edits of a large file take less room than two copies, and each can be read back', ({ world }) => {
  const lines = rows(5000);
  const texts = Array.from({ length: 40 }, (_, edit) => {
    lines[(edit * 997) % lines.length] = `// edit ${edit}\n`;
    return lines.join('');
  });
  for (const content of texts) save(world, 'table.js', { content });

  const stats = ['.data', '.delta'].flatMap((part) => storedFiles(world, part)).map((file) => statSync(file));
  expect(stats.reduce((sum, { size, nlink }) => sum + size / nlink, 0)).toBeLessThan(2 * texts[0].length);
  // The others must not depend on the first.
  rmSync(storedFiles(world, '.data').sort()[0]);
  const [{ versions: kept }] = historiesOf(worktreeAt(world.root));
  expect(kept.map(({ content }) => content.bytes.toString())).toEqual(texts.slice(1));
});

const TEXT = rows(300).join('');

test.each([
  ['an addition at the end', `${TEXT}more`],
  ['a removal at the start', TEXT.slice(2000)],
  ['a repetition', TEXT + TEXT],
  ['other line ends', TEXT.replaceAll('\n', '\r\n')],
  ['bytes that are no text', TEXT.replace('row 150', '\0\xff\x80"\\')],
  ['nothing', ''],
])('a delta gives back exactly %s', (_, text) => {
  const [base, bytes] = [Buffer.from(TEXT), Buffer.from(text, 'latin1')];

  expect(applyDelta(base, deltaBetween(base, bytes)).equals(bytes)).toBe(true);
});
