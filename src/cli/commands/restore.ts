import { AGENT_NAMES } from '../../agents/index.ts';
import { loadConfig } from '../../config/load.ts';
import { worktreeOf } from '../../git/locate.ts';
import { Failure } from '../../model/failure.ts';
import { callerId } from '../../model/session.ts';
import { ago, printable } from '../../model/text.ts';
import type { Repository } from '../../model/worktree.ts';
import { isWithin, realPath, shortPath } from '../../platform/paths.ts';
import { findCaller } from '../../sessions/caller/caller.ts';
import { loadSessions } from '../../sessions/load.ts';
import { historiesOf, type History, type SavedVersion, versionWithId } from '../../snapshots/history.ts';
import { lastLost, lastWithMissingWork } from '../../snapshots/lost.ts';
import { type Outcome, restoreVersion } from '../../snapshots/restore.ts';
import { currentRepository, type Register } from '../command.ts';
import { print } from '../output.ts';
import { offerFor, shownPath, spellingsOf } from '../saved-paths.ts';

interface Options {
  from?: string;
  force?: boolean;
}

/** `isNamed`: the user gave this very file, and not a folder over it. */
function choose(history: History, isNamed: boolean, { from }: Options): SavedVersion | 'restored' | undefined {
  if (from !== undefined) return versionWithId(history, from);
  const lost = lastLost(history);
  if (lost) return lost.fate === 'lost' ? lost.version : 'restored';
  return isNamed ? lastWithMissingWork(history) : undefined;
}

function describe(path: string, { id, at }: SavedVersion, outcome: Outcome): string[] {
  const [name, source] = [shownPath(path), `snapshot ${id}, saved ${ago(at)}`];
  if (outcome.how === 'present')
    return [`${name} already has the work of ${source}. For exactly that version:`, forcing(path, id)];
  if (outcome.how === 'refused') {
    const ways = ['See what was saved:', offerFor('snapshots', path, '--diff', id)];
    const force = outcome.canForce ? ['Or replace the file, which saves it first:', forcing(path, id)] : [];
    return [`elbowroom: error: cannot restore ${name}: ${outcome.obstacle}.`, ...ways, ...force];
  }
  if (outcome.how === 'merged') return [`Restored ${name} from ${source}, merged with the work done since.`];
  const restored = `Restored ${name} from ${source}.`;
  if (outcome.how === 'restored' || !outcome.undo) return [restored];
  return [`${restored} That replaced what was there, which is saved too:`, forcing(path, outcome.undo)];
}

const forcing = (path: string, id: string): string => offerFor('restore', path, '--from', id, '--force');

function nothingFor(repository: Repository, typed: string, histories: History[], { from }: Options): Failure {
  const path = spellingsOf(typed)[0] as string;
  const list = ['See the saved versions:', offerFor('snapshots', path)];
  if (histories.some(({ damaged }) => damaged.some(({ id }) => from === undefined || id === from)))
    return new Failure('failed', `the snapshot of ${typed} is damaged.`, list);
  if (histories.length > 0)
    return new Failure(
      'failed',
      from ? `snapshot ${from} does not hold ${typed}.` : `nothing of ${typed} is lost.`,
      list,
    );
  const name = shortPath(worktreeOf(path)?.root, path);
  const elsewhere: string[] = [];
  for (const history of historiesOf(repository))
    if (shortPath(history.root, history.path) === name && lastLost(history)?.fate === 'lost')
      elsewhere.push(offerFor('restore', history.path));
  const hints = elsewhere.length > 0 ? ['It was lost in another worktree:', ...elsewhere] : [];
  return new Failure('failed', `no snapshot holds ${typed}.`, hints);
}

function restoreAll(typedPaths: string[], options: Options): void {
  const repository = currentRepository();
  const here = worktreeOf(realPath('.'));
  const config = loadConfig(AGENT_NAMES, here);
  const by = callerId(findCaller(loadSessions(config, { repository })));
  const wanted = typedPaths.map((typed) => ({ typed, paths: spellingsOf(typed), seen: [] as History[], found: false }));

  for (const history of historiesOf(
    repository,
    wanted.flatMap(({ paths }) => paths),
  )) {
    // A folder stands for the files of its own worktree, and not for those of one that lies, or lay, inside it.
    const isMeant = (path: string): boolean =>
      isWithin(path, history.path) &&
      !(path !== history.root && isWithin(path, history.root ?? '/') && worktreeOf(path));
    const asking = wanted.filter(({ paths }) => paths.some(isMeant));
    const isNamed = asking.some(({ paths }) => paths.includes(history.path));
    const version = asking.length > 0 ? choose(history, isNamed, options) : undefined;
    for (const one of asking) {
      one.found ||= version !== undefined;
      one.seen.push({ ...history, versions: [] });
    }
    if (version === 'restored') print(`${shownPath(history.path)} has been restored already.`);
    else if (version) {
      const outcome = restoreVersion(repository, config, history, version, { force: Boolean(options.force), by });
      const text = describe(history.path, version, outcome).join('\n');
      if (outcome.how === 'refused') complain(text);
      else print(text);
    }
  }
  for (const { typed, seen } of wanted.filter(({ found }) => !found)) {
    const { message, hints } = nothingFor(repository, typed, seen, options);
    complain([`elbowroom: error: ${printable(message)}`, ...hints].join('\n'));
  }
}

/** One file's trouble does not keep the others from coming back. */
function complain(text: string): void {
  process.stderr.write(`${text}\n`);
  process.exitCode = 1;
}

export const restore: Register = (program) => {
  program
    .command('restore')
    .description('bring back the last lost version of files, saving what it replaces')
    .argument('<path...>', 'files, or folders for all that was lost in them')
    .option('--from <id>', 'use this snapshot instead')
    .option('--force', 'replace the file where it would be merged, or cannot be')
    .action(restoreAll);
};
