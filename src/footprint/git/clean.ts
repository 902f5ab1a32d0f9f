import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isKnown } from '../../git/arguments.ts';
import { unquotePath } from '../../git/quoting.ts';
import { tryGit } from '../../git/run.ts';
import { folderContents } from '../folder-contents.ts';
import { ABSENT, replaceOnDisk } from '../pending-file.ts';
import { removeBelow, removed } from '../remove.ts';
import { ignoredWork } from '../ignored.ts';
import type { Call, Subcommand } from './call.ts';
import { filesBelow, filesMatching, pathspecsOf } from './pathspecs.ts';

/** What git says that it would remove. Folders end in a slash. */
function dryRun({ given, worktree, cwd, env }: Call, pathspecs: string[]): string[] {
  const flags = [
    ...['d', 'x', 'X'].filter((flag) => given.has(flag)).map((flag) => `-${flag}`),
    ...given.values('force').map(() => '-f'),
    ...given.values('exclude').flatMap((pattern) => (isKnown(pattern) ? `--exclude=${pattern}` : [])),
  ];
  const output = tryGit(worktree, ['clean', '--dry-run', ...flags, '--', ...pathspecs], { cwd, env }) ?? '';
  return [...output.matchAll(/^Would remove (.+)$/gm)].map(([, name = '']) => unquotePath(name));
}

export const clean: Subcommand = {
  options: 'f|force n|dry-run i|interactive d x X e|exclude=',
  footprint(call) {
    const { given, settings, cwd, worktree, projection, simulation } = call;
    if (given.has('dry-run') || !existsSync(cwd)) return undefined;
    if (!given.has('force', 'interactive') && settings.isOn('clean.requireForce') !== false) return undefined;
    const pathspecs = pathspecsOf(call) ?? [':/'];
    const names = dryRun(call, pathspecs);
    const doomed = new Set(names.map((name) => resolve(cwd, name)));
    const folders = names.filter((name) => name.endsWith('/')).map((name) => resolve(cwd, name));
    // The dry run cannot know of files that an earlier part of the command takes out of the index.
    const hasUntracked = !given.has('X') && projection.files.some((file) => file.wasTracked && !file.tracked);
    for (const file of hasUntracked ? filesMatching(call, pathspecs.length > 0 ? pathspecs : ['.']) : []) {
      if (file.wasTracked) doomed.add(file.path);
    }
    const files = filesBelow(call, doomed).filter((file) => !file.tracked);
    const takesRepositories = given.values('force').length > 1;
    const nested = takesRepositories ? folders.flatMap((folder) => folderContents(folder, projection).worktrees) : [];
    const lost = [
      ...replaceOnDisk(files, () => ABSENT),
      ...(given.has('x', 'X') ? [...doomed] : [])
        .flatMap((path) => ignoredWork(simulation, worktree, path))
        .map(removed),
      ...nested.flatMap((each) => removeBelow(simulation, each, each.root)),
    ];
    return { discards: { how: 'clean', files: lost }, removesWorktrees: nested.map(({ root }) => root) };
  },
};
