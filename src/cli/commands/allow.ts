import { grantPass } from '../../journal/passes.ts';
import { listVerdicts } from '../../journal/verdicts.ts';
import { Failure } from '../../model/failure.ts';
import { ago, printable } from '../../model/text.ts';
import { sessionName } from '../../wording/names.ts';
import { currentRepository, type Register } from '../command.ts';
import { currentContext } from '../context.ts';
import { print, table } from '../output.ts';
import { paintOwners } from '../owners.ts';
import { requirePerson } from '../person.ts';

function run(): void {
  const repository = currentRepository();
  requirePerson('allow');
  const { sessions } = currentContext('allow');
  const last = listVerdicts(repository).findLast(({ outcome }) => outcome !== 'warned');
  if (!last || last.outcome === 'allowed')
    throw new Failure('failed', 'there is no block to clear.', ['`elbowroom log` lists past verdicts.']);
  if (!grantPass(repository, last, 'allowed')) throw new Failure('failed', `cannot write to ${repository.stateDir}.`);
  const who = last.callers.map((id) => sessionName(sessions, id)).join(' or ') || 'a person';
  print(`The last block, ${ago(last.at)}, stopped ${who} [${last.rule}]: ${printable(last.summary)}`);
  print(`  ${printable(last.command)}`);
  print(
    table(
      last.atStake.map(({ what, owners }) => [printable(what), paintOwners(sessions, owners)]),
      '  ',
    ),
  );
  print('It is cleared once, for the next hour. Tell the agent to run the command again.');
}

export const allow: Register = (program) => {
  program.command('allow').description('show the last block and clear it once; for a person').action(run);
};
