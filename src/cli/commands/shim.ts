import { applySteps } from '../../files/edits.ts';
import { attempt } from '../../files/write.ts';
import { shimDir } from '../../git/environment.ts';
import { planRuntime } from '../../install/runtime.ts';
import type { Register } from '../command.ts';
import { requireGates } from '../gates.ts';
import { print } from '../output.ts';

export const shim: Register = (program) => {
  program
    .command('shim')
    .description('print the folder to put first on PATH, so that every git command is checked before it runs')
    .action(() => {
      requireGates('shim');
      // Shell profiles run this, also in sandboxes where the home is read-only.
      attempt(() => applySteps(planRuntime()));
      print(shimDir());
    });
};
