import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fields, tryGit } from '../../git/run.ts';
import { statOf } from '../../platform/disk.ts';
import { ABSENT, isDirty, replaceOnDisk, setIndex, UNKNOWN } from '../pending-file.ts';
import { removalFootprint } from '../remove.ts';
import type { Subcommand } from './call.ts';
import { filesMatching, PATHSPEC_OPTIONS, pathspecsOf, plainPaths } from './pathspecs.ts';

export const rm: Subcommand = {
  options: `f|force n|dry-run r cached ${PATHSPEC_OPTIONS}`,
  footprint(call) {
    const { given, worktree, cwd, env, projection } = call;
    const pathspecs = pathspecsOf(call);
    if (given.has('dry-run') || pathspecs?.length === 0 || !existsSync(cwd)) return undefined;
    const files = filesMatching(call, pathspecs).filter((file) => file.tracked);
    if (given.has('cached')) {
      for (const file of files) setIndex(file, pathspecs ? ABSENT : UNKNOWN);
      return undefined;
    }
    const hasChanges = files.some((file) => isDirty(file) && file.disk !== ABSENT && !file.unmerged);
    const namesFolder = pathspecs && plainPaths(call, pathspecs)?.some((path) => statOf(path)?.isDirectory());
    if ((hasChanges && !given.has('force')) || (namesFolder && !given.has('r'))) return undefined;
    projection.written = true;
    const names = pathspecs && tryGit(worktree, ['ls-files', '-z', '--', ...pathspecs], { cwd, env });
    return {
      discards: { how: 'git-rm', files: replaceOnDisk(files, () => ABSENT, { index: true }) },
      writes: fields(names ?? '').map((name) => resolve(cwd, name)),
    };
  },
};

export const mv: Subcommand = {
  options: 'f|force n|dry-run',
  footprint(call) {
    const { given, cwd, simulation } = call;
    const sources = pathspecsOf(call)?.map((name) => resolve(cwd, name));
    const target = sources?.pop();
    if (!sources || !target || given.has('dry-run')) return undefined;
    return sources.flatMap((path) => {
      const to = statOf(target)?.isDirectory() ? join(target, basename(path)) : target;
      if (statOf(to) && !given.has('force')) return [];
      return removalFootprint(simulation, { path, recursive: true, to }) ?? [];
    });
  },
};
