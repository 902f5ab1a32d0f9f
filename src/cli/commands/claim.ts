import { claimPaths } from '../../queries/claim.ts';
import type { Register } from '../command.ts';
import { print } from '../output.ts';
import { currentViewer } from '../viewer.ts';

export const claim: Register = (program) => {
  program
    .command('claim')
    .description('keep other sessions from writing to these paths, until this session ends or releases them')
    .argument('<glob...>', 'files, folders or patterns')
    .option('--why <text>', 'the reason, which a blocked session is shown')
    .action((globs: string[], { why }: { why?: string }) => print(claimPaths(currentViewer('claim'), globs, why)));
};
