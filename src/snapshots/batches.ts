/** Enough files to share the cost of starting git, and few enough to hold in memory together. */
const BATCH = 500;

export const inBatches = <T>(items: T[]): T[][] =>
  Array.from({ length: Math.ceil(items.length / BATCH) }, (_, index) =>
    items.slice(index * BATCH, (index + 1) * BATCH),
  );
