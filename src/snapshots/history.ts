// A path's saved versions, set against the disk and against what has been committed.
import { attempt } from '../files/write.ts';
import type { SessionId } from '../model/session.ts';
import type { Repository } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { isWithin } from '../platform/paths.ts';
import { type Committed, readCommitted } from './committed.ts';
import { ABSENT, type Content, readContent } from './content.ts';
import {
  allFolders,
  contentOf,
  type Destruction,
  destructionOf,
  folderOf,
  lastSighting,
  type Sighting,
  sightingsIn,
} from './store.ts';
import { type Work, workOf } from './work.ts';

/** One content of a file, over all the sightings in a row that had it. */
export interface SavedVersion {
  /** That of its last sighting. */
  id: string;
  sightings: Sighting[];
  at: number;
  owners: SessionId[];
  content: Content;
  /** What HEAD had at the time. */
  base: Content;
  work: Work;
  destruction?: Destruction;
  /** Its owners' lines were seen to go. Otherwise `destruction` only names a command that was about to run. */
  isWitnessed: boolean;
}

export interface History {
  path: string;
  root?: string;
  /** Oldest first. */
  versions: SavedVersion[];
  /** Sightings whose bytes cannot be read back. */
  damaged: Sighting[];
  current: Content;
  commitsSince: (time: number) => Content[];
}

function destructionIn(folder: string, sightings: Sighting[]): Destruction | undefined {
  const marked = sightings.map(({ id }) => destructionOf(folder, id)).findLast(Boolean);
  const { cause, at } = sightings.at(-1) as Sighting;
  const announced = cause.kind === 'before-command' ? { at, by: cause.by, command: cause.command } : undefined;
  return marked
    ? { ...marked, by: marked.by ?? announced?.by, command: marked.command ?? announced?.command }
    : announced;
}

function historyOf(folder: string, all: Sighting[], committed: Committed): History {
  const { path, root } = all.at(-1) as Sighting;
  const runs: { content: Content; sightings: Sighting[] }[] = [];
  const damaged: Sighting[] = [];
  for (const sighting of all) {
    const content = contentOf(folder, sighting);
    const run = runs.at(-1);
    const last = run?.sightings.at(-1);
    if (!content) damaged.push(sighting);
    else if (run && last?.checksum === sighting.checksum && last.mode === sighting.mode && last.kind === sighting.kind)
      run.sightings.push(sighting);
    else runs.push({ content, sightings: [sighting] });
  }
  const versions = runs.map(({ content, sightings }): SavedVersion => {
    const last = sightings.at(-1) as Sighting;
    const base = last.clean ? content : committed.baseOf(last);
    const owners = sightings.findLast((sighting) => sighting.owners.length > 0)?.owners ?? [];
    const isWitnessed = sightings.some(({ id }) => destructionOf(folder, id));
    const facts = { id: last.id, at: (sightings[0] as Sighting).at, owners, sightings, isWitnessed };
    return { ...facts, content, base, work: workOf(content, base), destruction: destructionIn(folder, sightings) };
  });
  let current = ABSENT;
  attempt(() => (current = readContent(path, statOf(path))));
  return { path, root, versions, damaged, current, commitsSince: (time) => committed.since(root, path, time) };
}

/** The histories of the saved files at or below any of these paths, or of all, one at a time and sorted by path. */
export function* historiesOf(repository: Repository, paths?: string[]): Generator<History> {
  const isWanted = (path: string | undefined): boolean =>
    path !== undefined && (paths?.some((wanted) => isWithin(wanted, path)) ?? true);
  const areFiles = paths?.every((path) => statOf(path)?.isFile());
  const folders = paths && areFiles ? new Set(paths.map((path) => folderOf(repository, path))) : allFolders(repository);
  const files = [...folders].flatMap((folder) => {
    const sightings = isWanted(lastSighting(folder)?.path ?? sightingsIn(folder)[0]?.path) ? sightingsIn(folder) : [];
    return sightings[0] ? { folder, sightings, path: sightings[0].path } : [];
  });
  files.sort((a, b) => (a.path < b.path ? -1 : 1));
  const committed = readCommitted(
    repository,
    files.flatMap(({ sightings }) => sightings),
  );
  for (const { folder, sightings } of files) yield historyOf(folder, sightings, committed);
}

export const versionWithId = ({ versions }: History, id: string): SavedVersion | undefined =>
  versions.find(({ sightings }) => sightings.some((sighting) => sighting.id === id));
