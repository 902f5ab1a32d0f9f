// Where parsed logs are kept: the user's cache folder, or the git folder where a sandbox forbids that one.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, replaceFile } from '../../files/write.ts';
import { isGuarded } from '../../git/locate.ts';
import type { Repository } from '../../model/worktree.ts';
import { listFolder, readBytes, statOf } from '../../platform/disk.ts';
import { cacheDir } from '../../platform/places.ts';

/** Raised whenever the meaning of anything that is cached changes. */
const FORMAT = 'logs-1';

export class Cache {
  readonly #writable: string[];
  readonly #readable: string[];

  constructor(repository?: Repository) {
    const fallback = repository && isGuarded(repository) ? [join(repository.stateDir, 'cache', FORMAT)] : [];
    this.#writable = [join(cacheDir(), FORMAT), ...fallback];
    this.#readable = this.#writable.filter(existsSync);
  }

  /** The newest copy, so that a sandboxed gate starts from whatever was last read outside. */
  read(name: string): Buffer | undefined {
    const paths = this.#readable.map((folder) => `${folder}/${name}`);
    const timeOf = (path: string): number => statOf(path)?.mtimeMs ?? 0;
    const [newest] = paths.length > 1 ? paths.sort((a, b) => timeOf(b) - timeOf(a)) : paths;
    return newest && existsSync(newest) ? readBytes(newest) : undefined;
  }

  /** False if no folder takes it. */
  write(name: string, content: string): boolean {
    const folder = this.#writable.find((one) => attempt(() => replaceFile(`${one}/${name}`, content)));
    if (folder && !this.#readable.includes(folder)) this.#readable.push(folder);
    return folder !== undefined;
  }

  /** Removes all that has not been written since then, but for the names given. */
  prune(before: number, kept: Set<string>): void {
    for (const folder of this.#readable) {
      const paths = listFolder(folder).flatMap((name) => (kept.has(name) ? [] : `${folder}/${name}`));
      for (const path of paths) {
        if ((statOf(path)?.mtimeMs ?? before) < before) attempt(() => rmSync(path, { recursive: true, force: true }));
      }
    }
  }
}
