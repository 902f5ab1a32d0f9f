// A commit that the agent hook has let through in silence need not be judged again by git's hooks, as long as it
// turns out to hold exactly the files that were judged.
import { blobNames } from '../git/blob-names.ts';
import { mayRunOwnCommitHooks } from '../git/own-hooks.ts';
import { statusOf } from '../git/status-cache.ts';
import { approveCommitAhead } from '../journal/approvals.ts';
import { pausedUntil } from '../journal/pause.ts';
import type { FileVersion } from '../model/footprint.ts';
import type { Worktree } from '../model/worktree.ts';
import { CLOCK_SLACK } from '../ownership/replay/timeline.ts';
import { statOf } from '../platform/disk.ts';
import { callersOf } from '../sessions/caller/relations.ts';
import type { Decision } from './decision.ts';

const MOST_FILES = 200;
const LARGEST_FILE = 1024 * 1024;

/** Undefined if a file has changed since it was judged. Under a filter the name is wrong, and so matches no commit. */
function asBlobs(worktree: Worktree, head: string, files: FileVersion[], judgedAt: number): FileVersion[] | undefined {
  const unnamed = files.filter(({ version }) => version.kind !== 'blob' && version.kind !== 'absent');
  if (unnamed.length === 0) return [...files];
  const isAsJudged = ({ path, version }: FileVersion): boolean => {
    const stat = version.kind === 'disk' ? statOf(path) : undefined;
    return !!stat?.isFile() && stat.size <= LARGEST_FILE && stat.ctimeMs <= judgedAt - CLOCK_SLACK;
  };
  if (!unnamed.every(isAsJudged)) return undefined;
  const paths = unnamed.map(({ path }) => path);
  const hashes = blobNames(worktree, head, paths);
  if (!hashes || !unnamed.every(isAsJudged)) return undefined;
  return files.map((file) => {
    const hash = hashes[unnamed.indexOf(file)];
    return hash ? { path: file.path, version: { kind: 'blob', hash } } : file;
  });
}

export function approveAhead({ request, context, footprints, startedAt }: Decision): void {
  const [commit, another] = footprints.filter(({ takes }) => takes?.how === 'commit');
  const { worktree, takes, joins } = commit ?? {};
  if (!request.signature || !worktree || !takes || another || joins || pausedUntil(worktree)) return;
  // The repository's own hooks can take long and erase work, so there pre-commit must judge and save first.
  if (mayRunOwnCommitHooks(worktree)) return;
  const { head } = statusOf(worktree);
  if (!head || takes.files.length > MOST_FILES) return;
  const files = asBlobs(worktree, head, takes.files, startedAt);
  if (!files) return;
  files.sort((a, b) => Buffer.compare(Buffer.from(a.path), Buffer.from(b.path)));
  const author = { sessions: callersOf(context.caller), at: Date.now() };
  approveCommitAhead(worktree, request.signature, { head, author, files });
}
