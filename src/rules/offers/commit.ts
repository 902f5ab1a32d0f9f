// The offers for a commit or a `git add`: the same deed, on everything but peers' lines.
import { isKnown } from '../../git/arguments.ts';
import type { CommandOffer } from '../../model/finding.ts';
import type { BranchMove, Footprint } from '../../model/footprint.ts';
import type { Stake } from '../../model/verdict.ts';
import { shortPath } from '../../platform/paths.ts';
import type { Facts } from '../rule.ts';
import { elbowroom, git, MOST_PATHS, pathspecOf } from './commands.ts';
import { commitFlags } from './commit-flags.ts';
import type { GitStep } from './offer-facts.ts';

/** What the blocked command does from after any earlier commit up to its next one. */
interface PlannedCommit {
  /** Absent where it only stages. */
  step?: GitStep;
  takes: NonNullable<Footprint['takes']>[];
  moves?: BranchMove;
}

const isCommit = ({ subcommand }: GitStep): boolean => subcommand === 'commit';

function plannedCommit({ footprint, forOffers }: Facts): PlannedCommit {
  const { before, rest } = forOffers.blockedSteps();
  const end = rest.findIndex(isCommit);
  const steps = [...before.slice(before.findLastIndex(isCommit) + 1), ...(end < 0 ? rest : rest.slice(0, end + 1))];
  const footprints = [footprint, ...steps.flatMap((step) => step.footprints)];
  return {
    step: rest[end],
    takes: footprints.flatMap(({ takes }) => takes ?? []),
    moves: footprints.findLast(({ moves }) => moves)?.moves,
  };
}

const hasAny = (paths: Iterable<string>): boolean => !paths[Symbol.iterator]().next().done;

/** The pathspecs that keep an offer to the files that the command would take. Undefined if the caller has none there. */
function pathspecsFor(facts: Facts, takes: PlannedCommit['takes']): string[] | undefined {
  const { footprint, forOffers } = facts;
  const taken = new Set(takes.flatMap(({ files }) => files.map(({ path }) => path)));
  const changed = forOffers.changedPaths();
  const spared = (changed ?? []).filter((path) => !taken.has(path));
  if (!hasAny(forOffers.committable([...taken], MOST_PATHS))) return undefined;
  const needsPaths =
    !changed ||
    spared.length > MOST_PATHS ||
    spared.some(forOffers.isNeverAtStake) ||
    hasAny(forOffers.committable(spared));
  if (!needsPaths) return [];
  if (taken.size <= MOST_PATHS) {
    const named = [...forOffers.committable([...taken]), ...[...taken].filter(forOffers.isNeverAtStake)];
    return [...new Set(named)].map((path) => pathspecOf(facts, path));
  }
  const typed = takes.flatMap(({ paths }) => paths ?? []);
  if (typed.length > 0) return [...new Set(typed)].map((path) => pathspecOf(facts, path));
  return [':/', ...spared.map((path) => `:(top,literal,exclude)${shortPath(footprint.worktree?.root, path)}`)];
}

/** `commit --branch` starts a new branch from HEAD, and never resets one. */
const fitsBranchFlag = ({ how, startPoint = 'HEAD', to }: BranchMove): boolean =>
  isKnown(to) && (how === 'existing' || (how === 'create' && startPoint === 'HEAD'));

/** Undefined where the command commits nothing of the caller's, or `elbowroom commit` could not do the same. */
export function commitOwnLines(facts: Facts, kind: 'commit' | 'commit-changed' = 'commit'): CommandOffer | undefined {
  const { forOffers } = facts;
  const { step, takes, moves } = plannedCommit(facts);
  if (!step || forOffers.isInOperation() || (moves && !fitsBranchFlag(moves))) return undefined;
  const paths = pathspecsFor(facts, takes);
  if (!paths) return undefined;
  const { words, notCarried, hasMessage } = commitFlags(step, forOffers.blockedSteps().written);
  const branch = moves ? ['--branch', moves.to] : [];
  const commands = [elbowroom(facts, ['commit', ...branch, ...words, ...paths])];
  const lacksMessage = !hasMessage && !words.includes('--amend');
  return { kind: moves ? 'commit-on-branch' : kind, commands, notCarried, lacksMessage };
}

/** For a command that stages and does not commit. */
export function stageOwnLines(facts: Facts): CommandOffer | undefined {
  const { step, takes } = plannedCommit(facts);
  const paths = step || facts.forOffers.isInOperation() ? undefined : pathspecsFor(facts, takes);
  return paths && { kind: 'stage', commands: [elbowroom(facts, ['add', ...paths])] };
}

/** `elbowroom commit` refuses during a merge, so there the files are staged by name. */
export function stageWholeFiles(facts: Facts, atStake: Stake[]): CommandOffer | undefined {
  const { forOffers } = facts;
  if (!forOffers.isInOperation()) return undefined;
  const taken = plannedCommit(facts).takes.flatMap(({ files }) => files.map(({ path }) => path));
  const others = [...new Set(taken)].filter((file) => atStake.every(({ path }) => path !== file));
  const files = [...forOffers.committable(others)];
  return files.length > 0 ? { kind: 'stage-whole-files', commands: [git(facts, ['add'], files)] } : undefined;
}

/** In place of an amend. Where the caller wrote no message, none is made up: its lines are only staged. */
export function commitAnew(facts: Facts): CommandOffer | undefined {
  const { forOffers } = facts;
  const { step, takes } = plannedCommit(facts);
  const paths = step && !forOffers.isInOperation() ? pathspecsFor(facts, takes) : undefined;
  if (!step || !paths) return undefined;
  const leftOut = ['amend', 'edit', 'reset-author'];
  const { words, notCarried, hasMessage } = commitFlags(step, forOffers.blockedSteps().written, leftOut);
  return hasMessage
    ? { kind: 'commit-anew', commands: [elbowroom(facts, ['commit', ...words, ...paths])], notCarried }
    : { kind: 'stage-for-new-commit', commands: [elbowroom(facts, ['add', ...paths])] };
}

/** A hand-off, from each owner that is idle. Where the command names paths, only those files are handed over. */
export function takeOver(facts: Facts, atStake: Stake[]): CommandOffer | undefined {
  const { forOffers } = facts;
  const namesPaths = plannedCommit(facts).takes.some(({ paths }) =>
    paths?.some((path) => path !== facts.footprint.worktree?.root),
  );
  const idle = [...new Set(atStake.flatMap(({ owners }) => owners))].filter(forOffers.isIdle);
  const commands = idle.map((owner) => {
    const paths = atStake.flatMap(({ path, owners }) => (namesPaths && path && owners.includes(owner) ? path : []));
    return elbowroom(facts, ['take', forOffers.shortId(owner), ...paths.slice(0, MOST_PATHS)]);
  });
  return commands.length > 0 ? { kind: 'take', commands } : undefined;
}
