import { existsSync } from 'node:fs';
import { shimDir } from '../../git/environment.ts';
import { planUninstall } from '../../install/plan.ts';
import { otherGuardedRepositories } from '../../install/registry.ts';
import { plural, printable } from '../../model/text.ts';
import type { Repository } from '../../model/worktree.ts';
import { storeOf } from '../../snapshots/store.ts';
import { stopWatcher } from '../../watcher/control.ts';
import { currentRepository, type Register } from '../command.ts';
import { describePlan } from '../edit-list.ts';
import { print } from '../output.ts';
import { requirePerson } from '../person.ts';

interface Options {
  purge?: boolean;
  dryRun?: boolean;
}

function describeWhatStays(repository: Repository): void {
  const others = otherGuardedRepositories(repository);
  if (others.length > 0) print(`The per-user hooks stay, for ${plural(others.length, 'other guarded git folder')}:`);
  for (const { commonDir } of others) print(`  ${printable(commonDir)}`);
  if (existsSync(storeOf(repository)))
    print(`The snapshots stay in ${printable(storeOf(repository))}. \`elbowroom uninstall --purge\` removes them.`);
  if (others.length === 0 && process.env.PATH?.split(':').includes(shimDir()))
    print('Take the shim out of your shell profile, and run `hash -r` in shells that are open.');
}

async function run({ purge = false, dryRun }: Options): Promise<void> {
  const repository = currentRepository();
  // Planned before the watcher is stopped too, so that a refusal changes nothing.
  const planned = planUninstall(repository, purge);
  if (dryRun) return print(`This is what uninstall would do:\n${describePlan(planned)}`);
  if (planned.steps.length === 0) return print('elbowroom does not guard this repository: there is nothing to change.');
  requirePerson('uninstall');
  await stopWatcher(repository);
  const plan = planUninstall(repository, purge);
  const changes = describePlan(plan);
  plan.apply();
  print(`elbowroom does not guard this repository now.\n${changes}`);
  describeWhatStays(repository);
}

export const uninstall: Register = (program) => {
  program
    .command('uninstall')
    .description("stop guarding this repository; the agents' hooks go with the last one")
    .option('--purge', 'also remove the snapshots and, with the last repository, the data folder')
    .option('--dry-run', 'show the changes, and make none')
    .action(run);
};
