import { ABSENT, type PendingFile, setIndex, versionOf } from '../pending-file.ts';
import type { FootprintParts } from '../parts.ts';
import type { Call, Subcommand } from './call.ts';
import { filesMatching, listedPaths, PATHSPEC_OPTIONS, pathspecsOf, plainPaths } from './pathspecs.ts';

function stage(call: Call, files: PendingFile[], pathspecs: string[]): FootprintParts | undefined {
  const changed = files.filter((file) => file.disk !== file.index);
  for (const file of changed) setIndex(file, file.disk);
  // Nobody else commits from a private index, and scripts fill one just to take a snapshot.
  if (call.env.GIT_INDEX_FILE) return undefined;
  const taken = changed.filter((file) => file.disk !== file.head).map((file) => versionOf(file, file.disk));
  const paths = pathspecs.length > 0 ? plainPaths(call, pathspecs) : undefined;
  return { takes: { how: 'stage', files: taken, paths } };
}

export const add: Subcommand = {
  options: `n|dry-run A|all u|update N|intent-to-add p|patch i|interactive e|edit refresh renormalize ignore-removal
    chmod= ${PATHSPEC_OPTIONS}`,
  footprint(call) {
    const { given } = call;
    const pathspecs = pathspecsOf(call);
    if (!pathspecs || given.has('dry-run', 'patch', 'interactive', 'edit', 'refresh')) return undefined;
    const onlyTracked = given.has('update', 'renormalize');
    if (pathspecs.length === 0 && !onlyTracked && !given.has('all')) return undefined;
    const skipsRemovals = given.has('ignore-removal') || given.choice('all') === false;
    const files = filesMatching(call, pathspecs).filter(
      (file) => (file.tracked || !onlyTracked) && (file.disk !== ABSENT || !skipsRemovals),
    );
    if (!given.has('intent-to-add')) return stage(call, files, pathspecs);
    for (const file of files) file.tracked ||= file.disk !== ABSENT;
    return undefined;
  },
};

const ONLY_MARKS = ['assume-unchanged', 'skip-worktree', 'fsmonitor-valid', 'cacheinfo', 'index-info', 'unresolve'];

export const updateIndex: Subcommand = {
  options: `add remove force-remove stdin z chmod= index-version= ${ONLY_MARKS.join(' ')}`,
  footprint(call) {
    const { given } = call;
    const paths = given.has('stdin') ? listedPaths(call.stdin, given.has('z')) : pathspecsOf(call);
    if (!paths?.length || ONLY_MARKS.some((option) => given.choice(option) !== undefined)) return undefined;
    const files = filesMatching(call, paths);
    if (given.has('force-remove')) {
      for (const file of files) setIndex(file, ABSENT);
      return undefined;
    }
    const isAllowed = (file: PendingFile): boolean =>
      file.disk === ABSENT ? given.has('remove') : file.tracked || given.has('add');
    return stage(call, files.filter(isAllowed), paths);
  },
};
