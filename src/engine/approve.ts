// A commit that the agent hook has let through in silence need not be judged again by git's hooks, as long as it
// turns out to hold exactly the files that were judged.
import { mayRunOwnCommitHooks } from '../git/own-hooks.ts';
import { statusOf } from '../git/status-cache.ts';
import { approveCommitAhead } from '../journal/approvals.ts';
import { pausedUntil } from '../journal/pause.ts';
import type { FileVersion } from '../model/footprint.ts';
import { CLOCK_SLACK } from '../ownership/replay/timeline.ts';
import { readBytes, statOf } from '../platform/disk.ts';
import { callersOf } from '../sessions/caller/relations.ts';
import type { Decision } from './decision.ts';

const MOST_FILES = 200;
const LARGEST_FILE = 1024 * 1024;
const SHA1_LENGTH = 40;

/** Undefined where the file has changed since it was judged. Under a filter the name is wrong, and so matches no commit. */
function asBlob(file: FileVersion, head: string, judgedAt: number): FileVersion | undefined {
  const { path, version } = file;
  if (version.kind === 'blob' || version.kind === 'absent') return file;
  const stat = version.kind === 'disk' ? statOf(path) : undefined;
  const bytes = stat?.isFile() && stat.size <= LARGEST_FILE ? readBytes(path) : undefined;
  if (!bytes || (statOf(path)?.ctimeMs ?? Infinity) > judgedAt - CLOCK_SLACK) return undefined;
  const digest = process.getBuiltinModule('node:crypto').createHash(head.length === SHA1_LENGTH ? 'sha1' : 'sha256');
  return { path, version: { kind: 'blob', hash: digest.update(`blob ${bytes.length}\0`).update(bytes).digest('hex') } };
}

export function approveAhead({ request, context, footprints, startedAt }: Decision): void {
  const [commit, another] = footprints.filter(({ takes }) => takes?.how === 'commit');
  const { worktree, takes, joins } = commit ?? {};
  if (!request.signature || !worktree || !takes || another || joins || pausedUntil(worktree)) return;
  // The repository's own hooks can take long and erase work, so there pre-commit must judge and save first.
  if (mayRunOwnCommitHooks(worktree)) return;
  const { head } = statusOf(worktree);
  if (!head || takes.files.length > MOST_FILES) return;
  const files = takes.files.map((file) => asBlob(file, head, startedAt));
  if (!files.every((file) => file !== undefined)) return;
  files.sort((a, b) => Buffer.compare(Buffer.from(a.path), Buffer.from(b.path)));
  const author = { sessions: callersOf(context.caller), at: Date.now() };
  approveCommitAhead(worktree, request.signature, { head, author, files });
}
