// What the agent gate leaves for the scripts that put the shim on the PATH, and for the shim itself.
import { existsSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { AGENT_NAMES } from '../agents/index.ts';
import { loadConfigOrDefaults } from '../config/load.ts';
import { attempt, createOnce, removeFile, replaceFile } from '../files/write.ts';
import { shimDir } from '../git/environment.ts';
import type { Intent } from '../model/intent.ts';
import type { Worktree } from '../model/worktree.ts';
import { CLOCK_SLACK } from '../ownership/replay/adopt.ts';
import { dataDir } from '../platform/places.ts';

/** The scripts cannot read the configuration, so a file tells them that the user has turned the shim off. */
export function publishShimSetting(): void {
  const marker = join(dataDir(), 'shim-off');
  if (loadConfigOrDefaults(AGENT_NAMES).config.shim) removeFile(marker);
  else attempt(() => createOnce(marker));
}

export const isShimInstalled = (): boolean => existsSync(join(shimDir(), 'git'));

/**
 * Spares hooks/pre-checkout a start of Node for a `git add` that has just passed. The approval is dated before the
 * gate looked, and holds only while no file is newer. Whatever is staged is judged again when it is committed.
 */
export function approveAdd({ stateDir }: Worktree, intents: Intent[], lookedAt: number): void {
  const add = intents.find((intent) => intent.kind === 'git' && intent.args[0] === 'add');
  if (add?.kind !== 'git' || add.unknown.length > 0 || add.openEnded || add.isLeftToShim) return;
  const path = join(stateDir, 'approved-add');
  const time = new Date(lookedAt - CLOCK_SLACK);
  attempt(() => {
    replaceFile(path, `${[add.cwd, ...add.args].join(' ')}\n`);
    utimesSync(path, time, time);
  });
}
