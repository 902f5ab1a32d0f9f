// What the own-work commands have in common: their options, and how they print.
import type { Command } from 'commander';
import type { OwnWorkRequest } from '../queries/own-work-job.ts';
import type { Report } from '../queries/own-work-report.ts';

export interface CommonOptions {
  session?: string;
  dryRun?: boolean;
  json?: boolean;
}

export const withReportOptions = (command: Command): Command =>
  command.option('--dry-run', 'say what would be done, and change nothing').option('--json', 'print JSON');

export const withCommonOptions = (command: Command): Command =>
  withReportOptions(
    command
      .argument('[path...]', 'only the changes in these paths')
      .option('--session <id>', "act on exactly that session's lines; a unique prefix is enough"),
  );

export const requestOf = (paths: string[], { session, dryRun }: CommonOptions): OwnWorkRequest => ({
  cwd: process.cwd(),
  paths,
  session,
  dryRun,
});

const textOf = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');

export function printReport({ json, output, notes, failed }: Report, options: CommonOptions): void {
  if (options.json) process.stdout.write(`${JSON.stringify(json, null, 2)}\n`);
  else process.stdout.write(Array.isArray(output) ? textOf(output) : output);
  process.stderr.write(textOf(notes));
  if (failed) process.exitCode = 1;
}
