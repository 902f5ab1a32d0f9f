// The offer for a pull, rebase or merge that first takes everybody's changes off the disk.
import { isKnown, parseArguments } from '../../git/arguments.ts';
import type { CommandOffer } from '../../model/finding.ts';
import type { Facts } from '../rule.ts';
import { elbowroom } from './commands.ts';

/** `elbowroom pull` needs none of the first four. */
const OPTIONS =
  'autostash q|quiet v|verbose edit r|rebase=? s|strategy= X|strategy-option= m|message= depth= onto= i|interactive';
const NOT_NEEDED = ['autostash', 'quiet', 'verbose', 'edit', 'rebase'];

export function pullInPlace(facts: Facts): CommandOffer | undefined {
  const step = facts.forOffers.blockedSteps().rest.find(({ subcommand }) => !['stash', 'fetch'].includes(subcommand));
  const given = step && ['pull', 'rebase', 'merge'].includes(step.subcommand) && parseArguments(step.args, OPTIONS);
  if (!given || !given.operands.every(isKnown) || given.has('onto', 'interactive')) return undefined;
  const { operands, undeclared } = given;
  const isPull = step.subcommand === 'pull';
  if (operands.length > (isPull ? 2 : 1)) return undefined;

  const rebases = step.subcommand === 'rebase' || (given.has('rebase') && given.value('rebase') !== 'false');
  const merges = step.subcommand === 'merge' || (given.choice('rebase') !== undefined && !rebases);
  const mode = rebases ? ['--rebase'] : merges ? ['--no-rebase'] : [];
  const source = isPull || operands.length === 0 ? operands : ['.', ...operands];
  const others = given.names().filter((name) => !NOT_NEEDED.includes(name));
  const notCarried = [...undeclared, ...others.map((name) => `--${name}`)];
  return { kind: 'pull', commands: [elbowroom(facts, ['pull', ...mode, ...source])], notCarried };
}
