// The `ignore` setting names the usual lock files, so nobody owns their lines. They still follow their manifests.
import { basename, dirname, join } from 'node:path';
import { readBlobs } from '../git/objects.ts';
import type { Worktree } from '../model/worktree.ts';
import type { WovenFile } from '../ownership/ownership.ts';
import { againstNewHead } from '../ownership/weave/against-new-head.ts';
import { linesOfBytes, linesOnDisk } from '../ownership/weave/lines.ts';
import { weaveOf } from '../ownership/weave/weave.ts';
import { statOf } from '../platform/disk.ts';
import { manifestNameOf } from './split/lock-files.ts';
import type { Survey } from './survey.ts';

/** A lock file waits with its manifest even if only the lock file was named. */
function unnamedManifests({ ownership, files }: Survey): WovenFile[] {
  const paths = files.flatMap(({ path }) => {
    const name = manifestNameOf(path);
    return name ? join(dirname(path), name) : [];
  });
  return ownership.ofAll(paths.filter((manifest) => files.every(({ path }) => path !== manifest)));
}

/** All its changes as one unowned edit. Their text tells which edit of the manifest they follow from. */
function withOneEdit(worktree: Worktree, file: WovenFile): WovenFile {
  const [hash, stat] = [file.dirty?.head?.hash, statOf(file.path)];
  const head = linesOfBytes(hash ? readBlobs(worktree, [hash]).get(hash) : undefined);
  const mark = { owners: [], at: Date.now() };
  return { ...file, history: againstNewHead(weaveOf(linesOnDisk(file.path, stat)), head, mark) };
}

/** The surveyed files, and what is needed to commit the lock files among them. */
export function withLockFiles(worktree: Worktree, seen: Survey): WovenFile[] {
  const files = [...seen.files, ...unnamedManifests(seen)];
  const changed = new Set(files.filter(({ changes }) => changes.length > 0).map(({ path }) => basename(path)));
  const follows = ({ path, isIgnored }: WovenFile): boolean => !!isIgnored && changed.has(manifestNameOf(path) ?? '');
  return files.map((file) => (follows(file) ? withOneEdit(worktree, file) : file));
}
