import { repositoryOf } from '../../git/locate.ts';
import { guardedRepositories, otherGuardedRepositories } from '../../install/registry.ts';
import { grantPass } from '../../journal/passes.ts';
import { Failure } from '../../model/failure.ts';
import { ago, clip, printable } from '../../model/text.ts';
import type { Repository } from '../../model/worktree.ts';
import { realPath } from '../../platform/paths.ts';
import { type Block, listBlocks, waitingBlocks } from '../../queries/waiting-blocks.ts';
import type { Sessions } from '../../sessions/sessions.ts';
import { callerNames } from '../../wording/names.ts';
import type { Register } from '../command.ts';
import { currentContext } from '../context.ts';
import { print, table } from '../output.ts';
import { paintOwners } from '../owners.ts';
import { requirePerson } from '../person.ts';

const WHY_SETTLED = {
  allowed: 'it has been let through already',
  'offer-taken': 'its session has run the offered command',
  ended: 'its session has ended',
  expired: 'it is more than an hour old',
};

const choicesOf = (sessions: Sessions, blocks: Block[]): string[] =>
  blocks.flatMap(({ id, at, callers, rule, command, cwd }) => [
    `${callerNames(sessions, callers)}, ${ago(at)} in ${cwd} [${rule}]: ${clip(command, 120)}`,
    `  $ elbowroom allow ${id}`,
  ]);

function blockNamed(id: string, repositories: Repository[], sessions: Sessions): Block {
  const blocks = repositories.flatMap((repository) => listBlocks(repository, sessions)).sort((a, b) => a.at - b.at);
  const waiting = blocks.filter(({ settled }) => !settled);
  const hasId = (block: Block): boolean => block.id === id.toLowerCase();
  const block = waiting.findLast(hasId) ?? blocks.findLast(hasId);
  if (block && !block.settled) return block;
  const why = block?.settled
    ? `the block ${id} waits no longer: ${WHY_SETTLED[block.settled]}.`
    : `no block has the id ${id}.`;
  throw new Failure('failed', why, choicesOf(sessions, waiting));
}

/** While only one session waits, its newest block is the one that the person means. */
function onlyBlock(repositories: Repository[], sessions: Sessions): Block {
  const waiting = repositories.flatMap((repository) => waitingBlocks(repository, sessions)).sort((a, b) => a.at - b.at);
  const newest = waiting.at(-1);
  if (!newest) throw new Failure('failed', 'there is no block to clear.', ['`elbowroom log` lists past verdicts.']);
  if (waiting.every(({ callers }) => callers.join() === newest.callers.join())) return newest;
  throw new Failure(
    'failed',
    'several sessions are waiting, so nothing was cleared. Name the block:',
    choicesOf(sessions, waiting),
  );
}

function run(id: string | undefined): void {
  requirePerson('allow');
  const { sessions } = currentContext('allow');
  const here = repositoryOf(realPath('.'));
  const all = here ? [here, ...otherGuardedRepositories(here)] : guardedRepositories();
  const block = id === undefined ? onlyBlock(here ? [here] : all, sessions) : blockNamed(id, all, sessions);
  const { repository, callers, rule, subjects, gate, command, writtenBefore, destroys } = block;
  if (!grantPass(repository, { callers, rule, subjects, gate, command, writtenBefore, destroys }, 'allowed')) {
    throw new Failure('failed', `cannot write to ${repository.stateDir}.`);
  }
  const which = id === undefined ? 'The last block' : 'That block';
  print(`${which}, ${ago(block.at)}, stopped ${callerNames(sessions, callers)} [${rule}]: ${printable(block.summary)}`);
  print(`  ${printable(command)}`);
  print(
    table(
      block.atStake.map(({ what, owners }) => [printable(what), paintOwners(sessions, owners)]),
      '  ',
    ),
  );
  print('It is cleared once, for the next hour. Tell the agent to run the command again.');
}

export const allow: Register = (program) => {
  program
    .command('allow')
    .description('let a blocked command through once; for a person')
    .argument('[id]', "the id in the block's last line, from any folder. Not needed while only one session waits")
    .action(run);
};
