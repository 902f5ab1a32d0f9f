import { type FSWatcher, watch } from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf, messageOf } from '../model/failure.ts';
import { fsPath, nameOfBytes } from '../platform/file-names.ts';
import { isWithin } from '../platform/paths.ts';
import type { Log } from './log.ts';

export type FolderListener = (path: string, isRename: boolean) => void;

/** Reports what happens directly in each of a set of folders. Unlike chokidar, it keeps nothing for each file. */
export class FolderWatches {
  /** Below a recursive watch, a folder needs no watch of its own. */
  private readonly folders = new Map<string, FSWatcher | undefined>();
  /** Set once a watch has been refused, or has failed. Changes must then be polled for. */
  isIncomplete = false;

  /**
   * @param recursiveRoot a folder whose one recursive watch serves all those below it. On macOS every watch of a
   * process fails once it has more than 4,096.
   */
  constructor(
    private readonly listener: FolderListener,
    private readonly log: Log,
    private readonly recursiveRoot?: string,
  ) {}

  has(folder: string): boolean {
    return this.folders.has(folder);
  }

  add(folder: string): void {
    if (this.folders.has(folder)) return;
    const recursive = folder === this.recursiveRoot;
    if (this.recursiveRoot !== undefined && !recursive) return void this.folders.set(folder, undefined);
    try {
      const watcher = watch(fsPath(folder), { recursive, encoding: 'buffer' }, (event, name) => {
        const path = join(folder, nameOfBytes(Buffer.from(name ?? '')));
        if (path === folder || this.folders.has(dirname(path))) this.listener(path, event === 'rename');
      });
      this.folders.set(
        folder,
        watcher.on('error', (error) => this.fail(folder, error)),
      );
    } catch (error) {
      // The folder has gone again, and the watch on its parent says so.
      if (!['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '')) this.fail(folder, error);
    }
  }

  private fail(folder: string, error: unknown): void {
    // Git cannot read a forbidden folder either, so polling would find nothing there.
    if (codeOf(error) === 'EACCES') return this.log(`cannot watch ${folder}: ${messageOf(error)}`);
    // When the system runs out of watches, thousands fail at once for the one reason.
    if (!this.isIncomplete) this.log(`cannot watch ${folder}, so changes are polled for: ${messageOf(error)}`);
    this.isIncomplete = true;
  }

  /** The folder and all below it. */
  remove(top: string): void {
    for (const [folder, watcher] of this.folders) {
      if (!isWithin(top, folder)) continue;
      watcher?.close();
      this.folders.delete(folder);
    }
  }

  clear(): void {
    this.remove('/');
    this.isIncomplete = false;
  }
}
