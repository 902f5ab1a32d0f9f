import { type FSWatcher, watch } from 'node:fs';
import { codeOf } from '../model/failure.ts';
import { isWithin } from '../platform/paths.ts';

export type FolderListener = (folder: string, name: string, isRename: boolean) => void;

/** One `fs.watch` for each of a set of folders. Unlike chokidar, it keeps nothing for each file. */
export class FolderWatches {
  private readonly watches = new Map<string, FSWatcher>();
  /** Set once the system has refused a watch. Changes must then be polled for. */
  isIncomplete = false;

  constructor(private readonly listener: FolderListener) {}

  has(folder: string): boolean {
    return this.watches.has(folder);
  }

  add(folder: string): void {
    if (this.watches.has(folder)) return;
    try {
      const watcher = watch(folder, (event, name) => this.listener(folder, name ?? '', event === 'rename'));
      this.watches.set(
        folder,
        watcher.on('error', () => this.remove(folder)),
      );
    } catch (error) {
      if (!['ENOENT', 'ENOTDIR', 'EACCES'].includes(codeOf(error) ?? '')) this.isIncomplete = true;
    }
  }

  /** The folder and all below it. */
  remove(top: string): void {
    for (const [folder, watcher] of this.watches) {
      if (!isWithin(top, folder)) continue;
      watcher.close();
      this.watches.delete(folder);
    }
  }

  clear(): void {
    this.remove('/');
    this.isIncomplete = false;
  }
}
