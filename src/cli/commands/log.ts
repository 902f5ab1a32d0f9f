import { listVerdicts } from '../../journal/verdicts.ts';
import { ago, clip, printable } from '../../model/text.ts';
import { currentRepository, type Register } from '../command.ts';
import { currentContext } from '../context.ts';
import { positiveInteger } from '../numbers.ts';
import { answer, colours, table } from '../output.ts';
import { paintOwners } from '../owners.ts';

const PAINT = { blocked: colours.red, confirm: colours.red, warned: colours.yellow, allowed: colours.green };

function run(options: { json?: boolean; limit: number }): void {
  const past = listVerdicts(currentRepository()).slice(-options.limit).reverse();
  const { sessions } = currentContext('log');
  const verdicts = past.map(({ at, gate, rule, outcome, callers, cwd, command, summary, atStake }) => {
    return { at, gate, rule, outcome, callers, cwd, command, summary, atStake };
  });
  answer(options, verdicts, () => {
    const rows = verdicts.map(({ at, outcome, rule, callers, command, atStake }) => [
      colours.dim(ago(at)),
      PAINT[outcome](outcome),
      rule,
      callers.length > 0 ? paintOwners(sessions, callers) : 'person',
      printable(clip(command, 48)),
      colours.dim(printable(clip(atStake.map(({ what }) => what).join(', '), 60))),
    ]);
    return rows.length > 0 ? table(rows) : 'No verdicts yet.';
  });
}

export const log: Register = (program) => {
  program
    .command('log')
    .description('list past verdicts, newest first')
    .option('-n, --limit <count>', 'how many', positiveInteger, 20)
    .option('--json', 'print JSON')
    .action(run);
};
