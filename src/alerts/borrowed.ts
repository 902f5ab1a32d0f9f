// Commit hooks and `--autostash` take uncommitted lines off the disk for a while, and then put them back.
import { basename, join } from 'node:path';
import type { Worktree } from '../model/worktree.ts';
import { mentions, programOf } from '../platform/command-line.ts';
import { statOf } from '../platform/disk.ts';
import { allProcesses, foldersOf, startTimeOf } from '../platform/processes.ts';
import type { CommandLine } from '../platform/system.ts';

const BORROWERS = ['commit', 'merge', 'pull', 'rebase', 'stash'];
/** Git keeps an autostash in one of these files until it has put the changes back. */
const AUTOSTASHES = ['rebase-merge/autostash', 'rebase-apply/autostash', 'MERGE_AUTOSTASH'];
/** After this, lines that have not come back count as lost, whatever still runs. */
const LONGEST_LOAN = 10 * 60_000;
/** Start times of processes are not exact. */
const SLACK = 100;

function isBorrower(process: CommandLine): boolean {
  const program = basename(programOf(process));
  return program === 'git' ? BORROWERS.some((word) => mentions(process, word)) : /^lint-staged(\.js)?$/.test(program);
}

/** Returns a test of whether lines that were first missed at a given time may yet be put back. */
export function loansIn({ root, gitDir }: Worktree): (missedAt: number) => boolean {
  const borrowers = allProcesses((_, process) => isBorrower(process));
  const folders = foldersOf(borrowers.map(({ pid }) => pid));
  const starts = [
    ...borrowers.filter(({ pid }) => folders.get(pid) === root).flatMap((borrower) => startTimeOf(borrower) ?? []),
    ...AUTOSTASHES.flatMap((name) => statOf(join(gitDir, name))?.mtimeMs ?? []),
  ];
  return (missedAt) => starts.some((start) => start - SLACK <= missedAt && Date.now() - start < LONGEST_LOAN);
}
