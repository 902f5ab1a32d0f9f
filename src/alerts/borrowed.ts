// Commit hooks and `--autostash` take uncommitted lines off the disk for a while, and then put them back.
import { basename, join } from 'node:path';
import type { Worktree } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { allProcesses, cwdOf, startTimeOf } from '../platform/processes.ts';

const BORROWERS = new Set(['commit', 'merge', 'pull', 'rebase', 'stash']);
const RECEIPTS = ['rebase-merge/autostash', 'rebase-apply/autostash', 'MERGE_AUTOSTASH'];
/** After this, lines that have not come back count as lost, whatever still runs. */
const LONGEST_LOAN = 10 * 60_000;
/** Start times of processes are not exact. */
const SLACK = 100;

const isBorrower = ([program = '', ...args]: string[]): boolean =>
  basename(program) === 'git' ? args.some((word) => BORROWERS.has(word)) : /\blint-staged(\.js)?$/.test(args[0] ?? '');

/** Returns a test of whether lines that were first missed at a given time may yet be put back. */
export function loansIn({ root, gitDir }: Worktree): (missedAt: number) => boolean {
  const borrowers = allProcesses(isBorrower);
  const starts = [
    ...borrowers.filter(({ pid }) => cwdOf(pid) === root).flatMap((borrower) => startTimeOf(borrower) ?? []),
    ...RECEIPTS.flatMap((name) => statOf(join(gitDir, name))?.mtimeMs ?? []),
  ];
  return (missedAt) => starts.some((start) => start - SLACK <= missedAt && Date.now() - start < LONGEST_LOAN);
}
