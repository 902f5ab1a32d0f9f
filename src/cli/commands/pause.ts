import { InvalidArgumentError } from 'commander';
import { pauseUntil } from '../../journal/pause.ts';
import { plural } from '../../model/text.ts';
import { currentRepository, type Register } from '../command.ts';
import { print } from '../output.ts';
import { requirePerson } from '../person.ts';

const DEFAULT_MINUTES = 10;
const MOST_MINUTES = 7 * 24 * 60;

function parseMinutes(text: string): number {
  const minutes = text.trim() === '' ? NaN : Number(text);
  if (!(minutes >= 0 && minutes <= MOST_MINUTES))
    throw new InvalidArgumentError(`It must be a number from 0 to ${MOST_MINUTES}.`);
  return minutes;
}

function run(minutes: number): void {
  const repository = currentRepository();
  requirePerson('pause');
  pauseUntil(repository, Date.now() + minutes * 60_000);
  if (minutes === 0) return print('The guard is on again.');
  print(
    `Nothing is blocked in this repository for ${plural(minutes, 'minute')}. Snapshots go on. \`elbowroom pause 0\` ends it.`,
  );
}

export const pause: Register = (program) => {
  program
    .command('pause')
    .description('turn the rules off in this repository for a while; for a person')
    .argument('[minutes]', '0 ends a pause', parseMinutes, DEFAULT_MINUTES)
    .action(run);
};
