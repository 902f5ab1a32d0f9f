// Where parsed logs are kept: the user's cache folder, or the git folder where a sandbox forbids that one.
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { removeExpired } from '../../files/expiry.ts';
import { keyOf } from '../../files/key.ts';
import { attempt, replaceFile } from '../../files/write.ts';
import { isGuarded } from '../../git/locate.ts';
import type { SessionId } from '../../model/session.ts';
import type { Repository } from '../../model/worktree.ts';
import { readBytes, statOf } from '../../platform/disk.ts';
import { cacheDir } from '../../platform/places.ts';

/** Raised whenever the meaning of anything that is cached changes. */
const FORMAT = 'logs-2';

export const cacheNameOf = (id: SessionId): string => keyOf(id);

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

  has(name: string): boolean {
    return this.#readable.some((folder) => existsSync(`${folder}/${name}`));
  }

  /** False if no folder takes it. */
  write(name: string, content: string): boolean {
    const folder = this.#writable.find((one) => attempt(() => replaceFile(`${one}/${name}`, content)));
    if (folder && !this.#readable.includes(folder)) this.#readable.push(folder);
    return folder !== undefined;
  }

  /** Removes what is older than `age` milliseconds, in this format and earlier ones, but for the names given. */
  prune(age: number, kept: Set<string>): void {
    for (const folder of this.#readable) {
      removeExpired(folder, age, (path) => !kept.has(basename(path)));
      removeExpired(dirname(folder), age, (path) => /^logs-\d+$/.test(basename(path)) && path !== folder);
    }
  }
}
