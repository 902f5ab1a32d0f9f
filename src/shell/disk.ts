import { readdirSync, statSync, type Dirent } from 'node:fs';
import { dirname, join } from 'node:path';
import { checkDeadline } from '../platform/deadline.ts';
import { isWithin } from '../platform/paths.ts';
import { MAX_ENTRIES } from './limits.ts';

export type Kind = 'file' | 'folder' | 'absent';

export function kindOnDisk(path: string): Kind {
  try {
    const stat = statSync(path, { throwIfNoEntry: false });
    if (!stat) return 'absent';
    return stat.isDirectory() ? 'folder' : 'file';
  } catch {
    return 'absent';
  }
}

export function entriesOf(folder: string): Dirent[] {
  checkDeadline();
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/**
 * Visits what lies below `root`, shallowest first, and enters a folder if `visit` says so.
 * False if there was too much to see it all.
 */
export function walkFolder(root: string, visit: (relativePath: string, entry: Dirent) => boolean): boolean {
  const folders = [''];
  let seen = 0;
  for (const folder of folders) {
    for (const entry of entriesOf(join(root, folder))) {
      if (++seen > MAX_ENTRIES) return false;
      const path = join(folder, entry.name);
      if (visit(path, entry) && entry.isDirectory()) folders.push(path);
    }
  }
  return true;
}

/** `path` and every folder above it, nearest first. */
function* upwards(path: string): Generator<string> {
  for (; dirname(path) !== path; path = dirname(path)) yield path;
  yield path;
}

/** The disk as the earlier parts of a command will have left it. */
export class Disk {
  private readonly changes = new Map<string, { kind: Kind; order: number }>();
  private count = 0;
  private readonly newRepositories: string[] = [];

  kindOf(path: string): Kind {
    const own = this.changes.get(path);
    for (const above of upwards(path)) {
      const change = this.changes.get(above);
      if (change?.kind === 'absent' && change.order > (own?.order ?? 0)) return 'absent';
    }
    return own?.kind ?? kindOnDisk(path);
  }

  set(path: string, kind: Kind): void {
    for (const each of upwards(path)) {
      this.changes.set(each, { kind: each === path ? kind : 'folder', order: ++this.count });
      if (kind === 'absent' || this.kindOf(dirname(each)) !== 'absent') return;
    }
  }

  addRepository(root: string): void {
    if (this.kindOf(join(root, '.git')) === 'absent') this.newRepositories.push(root);
  }

  /** Git, asked now about such a folder, would answer for the repository around it. */
  isInNewRepository(folder: string): boolean {
    return this.newRepositories.some((root) => isWithin(root, folder));
  }

  worktreeRoot(folder: string): string | undefined {
    return [...upwards(folder)].find(
      (each) => this.newRepositories.includes(each) || this.kindOf(join(each, '.git')) !== 'absent',
    );
  }
}
