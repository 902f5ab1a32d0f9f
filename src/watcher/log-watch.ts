// Follows the agents' logs, whose rows can name a writer after the write has been seen.
import type { Stats } from 'node:fs';
import { relative } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { DAY } from '../files/expiry.ts';
import { statOf } from '../platform/disk.ts';

/** Thousands of old logs would fill the memory. One that is written to again is picked up then. */
function isOld(top: string, path: string, stats: Stats | undefined): boolean {
  if (!stats || path === top) return false;
  const age = Date.now() - stats.mtimeMs;
  return stats.isDirectory() ? age > 7 * DAY && relative(top, path).includes('/') : age > DAY;
}

export class LogWatch {
  private readonly watches = new Map<string, { watcher: FSWatcher; inode: number }>();

  constructor(
    private readonly onWrite: (log: string) => void,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Called again and again, since an agent's folder can appear, or be replaced, at any time. */
  follow(folders: string[]): void {
    for (const [folder, { watcher, inode }] of this.watches) {
      if (folders.includes(folder) && statOf(folder)?.ino === inode) continue;
      void watcher.close();
      this.watches.delete(folder);
    }
    for (const folder of folders) {
      const inode = statOf(folder)?.ino;
      if (inode === undefined || this.watches.has(folder)) continue;
      const ignored = (path: string, stats?: Stats): boolean => isOld(folder, path, stats);
      const watcher = watch(folder, {
        ignored,
        ignoreInitial: true,
        ignorePermissionErrors: true,
        atomic: false,
        depth: 4,
      });
      watcher.on('add', this.onWrite).on('change', this.onWrite).on('error', this.onError);
      this.watches.set(folder, { watcher, inode });
    }
  }
}
