// After a commit from a private index, a stale shared index would make the next plain commit undo it.
import { relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readBlobs } from '../git/objects.ts';
import { fields } from '../git/run.ts';
import { Failure, messageOf } from '../model/failure.ts';
import { shellCommand } from '../model/text.ts';
import type { WovenFile } from '../ownership/ownership.ts';
import { weaveIn } from '../ownership/versions.ts';
import type { Relations } from '../sessions/caller/relations.ts';
import { compose } from './compose.ts';
import type { Entry, UserGit } from './git.ts';

const LOCK_PATIENCE = 15_000;

function listEntries(git: UserGit): Map<string, Entry['blob']> {
  return new Map(
    fields(git.run(['ls-files', '--stage', '-z'])).map((row) => {
      const [mode = '', hash = ''] = row.split(' ');
      return [row.slice(row.indexOf('\t') + 1), { mode, hash }];
    }),
  );
}

/** The committed version, and on top of it the lines that peers had staged. */
function withPeersStaging(
  git: UserGit,
  relations: Relations,
  file: WovenFile,
  committed: Entry,
  staged: Entry['blob'],
): Entry {
  const hashes = [file.dirty?.head?.hash, committed.blob?.hash, staged?.hash];
  const blobs = readBlobs(
    git.worktree,
    hashes.flatMap((hash) => hash ?? []),
  );
  const [headBytes, committedBytes, stagedBytes] = hashes.map((hash) => blobs.get(hash ?? ''));
  const stagedWeave = weaveIn(file, stagedBytes);
  if (!stagedWeave.some(({ mark }) => mark && relations.isForeign(mark.owners))) return committed;
  if (staged?.hash === file.dirty?.index?.hash && !file.dirty?.unstaged) return { ...committed, blob: staged };
  const bytes = compose(headBytes, [
    { weave: weaveIn(file, committedBytes), bytes: committedBytes, takes: () => true },
    { weave: stagedWeave, bytes: stagedBytes, takes: ({ owners }) => relations.isForeign(owners) },
  ]);
  return {
    ...committed,
    blob: bytes && { mode: (committed.blob ?? staged)?.mode ?? '100644', hash: git.storeBlob(bytes) },
  };
}

/**
 * @param files the committed files, as they stood before the commit
 * @param names the files that the commit changed, or took as they are on disk
 */
export async function updateSharedIndex(
  shared: UserGit,
  own: UserGit,
  relations: Relations,
  files: WovenFile[],
  names: string[],
  hashLength: number,
): Promise<void> {
  const committed = listEntries(own);
  const hasPeers = ({ changes, departed }: WovenFile): boolean =>
    [...changes, ...departed.map(({ mark }) => mark)].some(({ owners }) => relations.isForeign(owners));
  const partial = new Map(files.filter(hasPeers).map((file) => [relative(own.worktree.root, file.path), file]));
  for (const started = Date.now(); ; await sleep(100)) {
    const staged = partial.size > 0 ? listEntries(shared) : undefined;
    const entries = names.map((name) => {
      const entry = { name, blob: committed.get(name) };
      const file = partial.get(name);
      return file ? withPeersStaging(shared, relations, file, entry, staged?.get(name)) : entry;
    });
    try {
      return shared.setEntries(entries, hashLength);
    } catch (error) {
      if (messageOf(error).includes('index.lock') && Date.now() - started < LOCK_PATIENCE) continue;
      const mend = shellCommand(['git', '-C', own.worktree.root, '--literal-pathspecs', 'reset', '-q', '--', ...names]);
      throw new Failure('failed', `the commit was made, but the index is out of date: ${messageOf(error)}`, [
        'Mend it with:',
        `  $ ${mend}`,
      ]);
    }
  }
}
