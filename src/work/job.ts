// What every own-work command is given, and the scratch folder that it works in.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Config } from '../config/config.ts';
import { DAY, removeExpired } from '../files/expiry.ts';
import { makeFolder, replaceFile } from '../files/write.ts';
import type { Status } from '../git/status.ts';
import { codeOf, messageOf } from '../model/failure.ts';
import type { Worktree } from '../model/worktree.ts';
import type { Ownership } from '../ownership/ownership.ts';
import type { Actor } from './actor.ts';
import { UserGit, withSettings } from './git/user-git.ts';
import { Refusal } from './refusal.ts';

export interface Look {
  config: Config;
  ownership: Ownership;
  actor: Actor;
  /** The session that runs the command, if one does. */
  by?: string;
}

export interface Job {
  worktree: Worktree;
  /** Where `pathspecs` start. */
  cwd: string;
  pathspecs: string[];
  dryRun?: boolean;
  /** Catches up on the logs. `knownStatus` saves asking git again. */
  look(knownStatus: (worktree: Worktree) => Status | undefined): Look;
  /** Takes what the repository's hooks print. Without it, that goes to standard error. */
  onHookOutput?(text: string): void;
}

const DENIED = ['EROFS', 'EACCES', 'EPERM'];

async function inScratch<T>(parent: string, work: (scratch: string) => T | Promise<T>): Promise<T> {
  let scratch: string | undefined;
  try {
    makeFolder(parent);
    scratch = mkdtempSync(join(parent, 'elbowroom-'));
    return await work(scratch);
  } catch (error) {
    // On a read-only file system, a recursive `mkdir` reports ENOENT.
    const isDenied = [...DENIED, ...(scratch ? [] : ['ENOENT'])].includes(codeOf(error) ?? '');
    throw isDenied ? new Refusal({ kind: 'sandbox', detail: messageOf(error) }) : error;
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}

/** Its git writes nothing in the repository and runs no hook, so it works in a sandbox too. */
export const withReadOnlyGit = <T>({ worktree }: Job, work: (git: UserGit) => T | Promise<T>): Promise<T> =>
  inScratch(tmpdir(), (scratch) => {
    const objects = join(scratch, 'store');
    replaceFile(join(objects, 'info/alternates'), `${join(worktree.commonDir, 'objects')}\n`);
    const variables = { GIT_OBJECT_DIRECTORY: objects, ...withSettings({ 'core.hooksPath': '/dev/null' }) };
    return work(new UserGit({ worktree, scratch, variables }));
  });

export function withWritingGit<T>({ worktree, onHookOutput }: Job, work: (git: UserGit) => T | Promise<T>): Promise<T> {
  const parent = join(worktree.stateDir, 'commits');
  return inScratch(parent, (scratch) => {
    // A command that was killed has left its folder behind.
    removeExpired(parent, DAY);
    return work(new UserGit({ worktree, scratch, onHookOutput }));
  });
}

export const withGit = <T>(job: Job, work: (git: UserGit) => T | Promise<T>): Promise<T> =>
  (job.dryRun ? withReadOnlyGit : withWritingGit)(job, work);
