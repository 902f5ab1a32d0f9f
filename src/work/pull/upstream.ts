// Finds and fetches the commit that a pull brings in.
import { join } from 'node:path';
import type { Settings } from '../../git/settings.ts';
import { readText } from '../../platform/disk.ts';
import { StartOver } from '../contention.ts';
import { requireCommit } from '../git/branch.ts';
import { refusalFor, type UserGit } from '../git/user-git.ts';
import { Refusal } from '../refusal.ts';

export interface Source {
  /** `.` is this repository, and then `branch` may be any revision. */
  remote?: string;
  branch?: string;
}

export interface Upstream {
  hash: string;
  /** Such as `origin/main`. */
  name: string;
  /** As git has it in the message of a merge. */
  description: string;
}

function fetch(git: UserGit, remote: string, ref: string, dryRun: boolean): Omit<Upstream, 'name'> {
  // A dry run needs the commits, but moves no remote-tracking branch.
  const { status, stderr } = git.attempt([
    'fetch',
    '--quiet',
    ...(dryRun ? ['--refmap=', '--no-tags'] : []),
    '--',
    remote,
    ref,
  ]);
  const detail = stderr.toString().trim();
  if (/but expected/.test(detail)) throw new StartOver();
  if (status !== 0) {
    const refusal = refusalFor('fetch', detail);
    throw refusal.reason.kind === 'git' ? new Refusal({ kind: 'fetch', detail: refusal.reason.detail }) : refusal;
  }
  // A peer's fetch writes to the same file.
  const [, hash = '', description = ''] =
    /^(\w+)\t\t(.*)$/m.exec(readText(join(git.worktree.gitDir, 'FETCH_HEAD')) ?? '') ?? [];
  const name = ref.replace(/^\+|:.*$/g, '').replace(/^(refs\/)?(heads|tags)\//, '');
  if (!hash || (name !== 'HEAD' && !description.includes(`${name}'`))) throw new StartOver();
  return { hash: requireCommit(git, hash), description };
}

/** @param current the branch that is checked out */
export function fetchUpstream(
  git: UserGit,
  settings: Settings,
  current: string | undefined,
  source: Source,
  dryRun: boolean,
): Upstream {
  const tracked = settings.get(`branch.${current}.remote`);
  const remote = source.remote ?? tracked;
  const ref = source.branch ?? (remote === tracked ? settings.get(`branch.${current}.merge`) : undefined);
  if (remote === undefined || ref === undefined) throw new Refusal({ kind: 'no-upstream' });
  const short = ref.replace(/^refs\/heads\//, '');
  if (remote === '.') return { hash: requireCommit(git, ref), name: short, description: `'${short}'` };
  return { ...fetch(git, remote, ref, dryRun), name: `${remote}/${short}` };
}
