import { listFailures } from '../../journal/failures.ts';
import { listVerdicts } from '../../journal/verdicts.ts';
import { ago, clip, printable } from '../../model/text.ts';
import { currentRepository, type Register } from '../command.ts';
import { currentContext } from '../context.ts';
import { positiveInteger } from '../numbers.ts';
import { answer, colours, table } from '../output.ts';
import { paintOwners } from '../owners.ts';

const FAILED_OPEN = 'failed-open';
const PAINT = {
  [FAILED_OPEN]: colours.red,
  blocked: colours.red,
  confirm: colours.red,
  warned: colours.yellow,
  allowed: colours.green,
};

function run(options: { json?: boolean; limit: number }): void {
  const repository = currentRepository();
  const { sessions } = currentContext('log');
  const decided = listVerdicts(repository).map(
    ({ at, gate, rule, outcome, callers, cwd, command, summary, atStake }) => {
      return { at, gate, rule, outcome, callers, cwd, command, summary, atStake };
    },
  );
  const unchecked = listFailures(repository).map(({ at, gate, reason, cwd = '', command = '' }) => {
    return {
      at,
      gate,
      rule: FAILED_OPEN,
      outcome: FAILED_OPEN,
      callers: [],
      cwd,
      command,
      summary: reason,
      atStake: [],
    } as const;
  });
  const verdicts = [...decided, ...unchecked]
    .sort((a, b) => a.at - b.at)
    .slice(-options.limit)
    .reverse();
  answer(options, verdicts, () => {
    const rows = verdicts.map(({ at, outcome, gate, rule, callers, command, summary, atStake }) => {
      const isUnchecked = outcome === FAILED_OPEN;
      const detail = isUnchecked ? summary : atStake.map(({ what }) => what).join(', ');
      return [
        colours.dim(ago(at)),
        PAINT[outcome](outcome),
        isUnchecked ? printable(gate) : rule,
        callers.length > 0 ? paintOwners(sessions, [...callers]) : isUnchecked ? '' : 'person',
        printable(clip(command, 48)),
        colours.dim(printable(clip(detail, 60))),
      ];
    });
    return rows.length > 0 ? table(rows) : 'No verdicts yet.';
  });
}

export const log: Register = (program) => {
  program
    .command('log')
    .description('list past verdicts and the commands that went through unchecked, newest first')
    .option('-n, --limit <count>', 'how many', positiveInteger, 20)
    .option('--json', 'print JSON')
    .action(run);
};
