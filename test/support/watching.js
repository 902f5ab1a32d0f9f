// Waiting for the watcher by what it leaves behind.
import { readdirSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';

export const notes = (world, rule = '') =>
  world
    .text('../home/.local/share/elbowroom/board.jsonl')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line).text)
    .filter((text) => text.includes(rule));

export function storedFiles(world, extension) {
  const store = world.path('.git/elbowroom/snapshots');
  try {
    return readdirSync(store, { recursive: true }).flatMap((name) =>
      name.endsWith(extension) ? `${store}/${name}` : [],
    );
  } catch {
    return [];
  }
}

const isSaved = (world, mark) => storedFiles(world, '.data').some((file) => readFileSync(file).includes(mark));

/** Until a snapshot holds this text. */
export const saved = (world, mark) => expect.poll(() => isSaved(world, mark)).toBe(true);

let probes = 0;

/** Until the watcher has finished a look that began after now. The second probe shows that the first one's look has ended. */
export async function looked(world, folder = '.') {
  for (let round = 0; round < 2; round++) {
    world.put(`${folder}/probe-${++probes}.txt`, `probe ${probes}\n`);
    await saved(world, `probe ${probes}\n`);
  }
}

export const watcherOf = (world) => world.json('watch status');
