import { isKnown } from '../../git/arguments.ts';
import { resolveCommit } from '../../git/commits.ts';
import { listStash } from '../../git/stash.ts';
import type { StashEntry } from '../../model/footprint.ts';
import { ABSENT, isDirty, isVersioned, type PendingFile, replaceOnDisk, setIndex, UNKNOWN } from '../pending-file.ts';
import { UNKNOWN_TIP } from '../projection.ts';
import type { FootprintParts } from '../parts.ts';
import type { FreshStash, Refs } from '../simulation.ts';
import type { Call, Subcommand } from './call.ts';
import { filesMatching, PATHSPEC_OPTIONS, pathspecsOf } from './pathspecs.ts';
import { goTo } from './switch.ts';

function stashOf({ refs, worktree }: Call): NonNullable<Refs['stash']> {
  if (refs.stash) return refs.stash;
  const list = listStash(worktree);
  return (refs.stash = { list, projected: [...list] });
}

const exists = (entry: StashEntry | FreshStash): entry is StashEntry => 'hash' in entry;

function push(call: Call, pathspecs: string[] | undefined): FootprintParts | undefined {
  const { given, projection } = call;
  if (!projection.head.tip.base && projection.head.tip.fresh === 0) return undefined;
  if (projection.files.some((file) => file.unmerged)) return undefined;
  const isTaken = (file: PendingFile): boolean =>
    given.has('staged') ? file.index !== file.head : isVersioned(file) || given.has('include-untracked', 'all');
  const files = filesMatching(call, pathspecs).filter((file) => isDirty(file) && isTaken(file));
  // With nothing to save git makes no entry, and a later `pop` takes somebody else's.
  if (files.length === 0 && !projection.written) return undefined;
  stashOf(call).projected.unshift({ hidden: new Map(files.map((file) => [file, { ...file }])) });
  const leftWith = (file: PendingFile): string => {
    if (given.has('keep-index')) return file.index;
    return given.has('staged') && file.disk !== file.index ? UNKNOWN : file.head;
  };
  const lost = replaceOnDisk(files, leftWith, { index: true });
  return { discards: { how: 'stash', files: lost }, joins: pathspecs?.length ? undefined : projection.operation };
}

function entryNamed(call: Call, name = '0'): StashEntry | FreshStash | undefined {
  const { list, projected } = stashOf(call);
  if (!isKnown(name)) return undefined;
  const position = /^(?:(\d{1,6})|(?:refs\/)?stash(?:@\{(\d+)\})?)$/.exec(name);
  if (position) return projected[Number(position[1] ?? position[2] ?? 0)];
  const hash = resolveCommit(call.worktree, name);
  return list.find((entry) => entry.hash === hash);
}

function bringBack({ given }: Call, { hidden }: FreshStash): void {
  for (const [file, before] of hidden) {
    file.disk = before.disk;
    if (given.has('index')) setIndex(file, before.index);
    else if (before.tracked && before.head === ABSENT) setIndex(file, before.disk);
  }
}

function use(call: Call, how: 'pop' | 'apply' | 'drop' | 'branch', name?: string): FootprintParts {
  const { list, projected } = stashOf(call);
  const entry = entryNamed(call, name);
  if (!entry) return {};
  if (how !== 'apply' && projected.includes(entry)) projected.splice(projected.indexOf(entry), 1);
  if (how !== 'drop') call.projection.written = true;
  if (exists(entry)) return { stash: { how, entries: [entry], list } };
  if (how !== 'drop') bringBack(call, entry);
  return {};
}

export function clearStash(call: Call): FootprintParts {
  const { list, projected } = stashOf(call);
  return { stash: { how: 'clear', entries: projected.splice(0).filter(exists), list } };
}

export const stash: Subcommand = {
  options: `u|include-untracked a|all k|keep-index S|staged p|patch m|message= index ${PATHSPEC_OPTIONS}`,
  footprint(call) {
    const [verb = '-'] = call.args;
    const operands = call.given.operands.slice(verb.startsWith('-') ? 0 : 1);
    const [first, second] = operands;
    if (verb === 'push' || verb.startsWith('-')) return push(call, pathspecsOf(call, operands));
    if (verb === 'save') return push(call, []);
    if (verb === 'pop' || verb === 'apply' || verb === 'drop') return use(call, verb, first);
    if (verb === 'clear') return clearStash(call);
    if (verb !== 'branch' || !first || !entryNamed(call, second)) return undefined;
    return { ...goTo(call, { to: first, how: 'create', tip: UNKNOWN_TIP })[0], ...use(call, 'branch', second) };
  },
};

/** The stash list is a reflog. Git spares it from expiry, unless the command line gives the time. */
export const reflog: Subcommand = {
  options: 'all n|dry-run expire= expire-unreachable= rewrite updateref stale-fix single-worktree',
  footprint(call) {
    const { given } = call;
    const [verb, ...refs] = given.operands;
    const named = refs.filter((ref) => /^(refs\/)?stash(@|$)/.test(ref));
    if (given.has('dry-run')) return undefined;
    if (verb === 'delete') return named.map((name) => use(call, 'drop', name));
    const clears = verb === 'drop' || (verb === 'expire' && /^(now|all)$/.test(given.value('expire') ?? ''));
    return clears && (given.has('all') || named.length > 0) ? clearStash(call) : undefined;
  },
};
