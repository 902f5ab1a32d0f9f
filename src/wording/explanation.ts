// The steps of a decision, in words.
import type { Change } from '../model/change.ts';
import type { FileVersion, Footprint } from '../model/footprint.ts';
import { addTo } from '../model/lists.ts';
import type { Caller, Session } from '../model/session.ts';
import { printable } from '../model/text.ts';
import { shortPath } from '../platform/paths.ts';
import { describeLines } from '../rules/stakes.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { firstFew, sessionName } from './names.ts';

export interface Step {
  name: 'footprint' | 'caller' | 'peers' | 'owners' | 'rule' | 'answer';
  milliseconds: number;
  lines: string[];
}

export const ANSWER_STEP = 'offers, snapshots and the journal';

const CALLER_EVIDENCE = {
  variables: "its agent's variables are set",
  ancestor: "its agent's process started this one",
  'running-command': 'its log shows this command running',
  typed: 'the command was typed into an agent',
};

const GROUNDS = {
  allowed: 'a person has allowed it',
  asked: 'the caller has confirmed it',
  warned: 'an earlier gate has warned',
};

export function describeFootprint(footprint: Footprint): string {
  const { intent, subcommand, worktree, takes, discards, overwrites, writes, drops, stash, moves, joins } = footprint;
  const list = (paths: string[]): string => firstFew(paths.map((path) => shortPath(worktree?.root, path))).join(', ');
  const files = (versions: FileVersion[]): string => list(versions.map(({ path }) => path));
  const parts = [
    takes && `${takes.how}s ${files(takes.files)}`,
    discards && `takes changes off the disk in ${files(discards.files)}`,
    overwrites ? `overwrites ${files(overwrites)}` : writes && `changes ${list(writes)}`,
    drops && `drops ${firstFew(drops.commits.map(({ hash }) => hash.slice(0, 7))).join(', ')}`,
    stash && `uses ${stash.entries.map(({ position }) => `stash@{${position}}`).join(', ')}`,
    moves && `moves HEAD to ${moves.to}`,
    footprint.removesWorktrees && `removes the worktree ${list(footprint.removesWorktrees)}`,
    footprint.removesCheckout && 'removes the checkout',
    footprint.resetsBranchOf && `resets ${footprint.resetsBranchOf.branch}`,
    footprint.removesLock && 'removes index.lock',
    joins && `joins a ${joins.kind}`,
  ];
  return `${subcommand ? `git ${subcommand}` : intent.kind}: ${parts.filter(Boolean).join('; ')}`;
}

export function describeCaller(sessions: Sessions, caller: Caller): string {
  if (caller.kind === 'person')
    return `a person: ${caller.evidence ? CALLER_EVIDENCE[caller.evidence] : 'nothing points to an agent'}`;
  const names = caller.candidates.map((id) => sessionName(sessions, id)).join(' or ') || `a session of ${caller.agent}`;
  return `${names}: ${caller.evidence ? CALLER_EVIDENCE[caller.evidence] : "its agent's hook says so"}`;
}

export const describePeer = (sessions: Sessions, { id, status, cwd }: Session): string =>
  `${sessionName(sessions, id)}, ${status}, in ${cwd}`;

/** One row for each file, set of owners and kind of evidence. */
export function describeOwnership(sessions: Sessions, root: string | undefined, changes: Change[]): string[] {
  const groups = new Map<string, Change[]>();
  for (const change of changes)
    addTo(groups, `${change.path} ${change.owners} ${change.evidence} ${change.byPerson}`, change);
  return [...groups.values()].map((group) => {
    const { path, owners, evidence, byPerson } = group[0] as Change;
    const names = [...owners.map((id) => sessionName(sessions, id)), ...(byPerson ? ['a person'] : [])];
    return `${describeLines(shortPath(root, path), group)}: ${names.join(' and ') || 'unowned'}${evidence ? `, by ${evidence}` : ''}`;
  });
}

export const describeMatch = (rule: string, action: string, grounds?: keyof typeof GROUNDS): string =>
  `${rule}: ${action}${grounds ? `, since ${GROUNDS[grounds]}` : ''}`;

export function wordSteps(steps: Step[]): string {
  const rows = steps.flatMap(({ name, milliseconds, lines }) => {
    const label = `${name.padEnd(9)} ${`${milliseconds} ms`.padStart(7)}`;
    const shown = lines.length > 0 ? firstFew(lines) : ['none'];
    return shown.map((line, index) => `  ${index === 0 ? label : ' '.repeat(label.length)}  ${printable(line)}`);
  });
  return ['elbowroom: note [explain]: the steps of this decision.', ...rows].join('\n');
}
