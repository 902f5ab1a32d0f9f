import { examine } from '../../install/doctor/examine.ts';
import type { Finding } from '../../install/doctor/finding.ts';
import { printable } from '../../model/text.ts';
import { currentRepository, type Register } from '../command.ts';
import { requireGates } from '../gates.ts';
import { answer, colours, table } from '../output.ts';

function describe(findings: Finding[]): string {
  return table(
    findings.flatMap(({ ok, part, what, mend }) => [
      [!ok ? colours.red('FAULT') : mend ? colours.yellow('note') : colours.green('ok'), part, printable(what)],
      ...(mend ? [['', '', `To mend: ${colours.bold(printable(mend))}`]] : []),
    ]),
  );
}

export const doctor: Register = (program) => {
  program
    .command('doctor')
    .description('fire each gate in each worktree and agent, and say how to mend what does not work')
    .option('--json', 'print JSON')
    .action(async (options: { json?: boolean }) => {
      requireGates('doctor');
      const findings = await examine(currentRepository());
      answer(options, findings, describe);
      if (findings.some(({ ok }) => !ok)) process.exitCode = 1;
    });
};
