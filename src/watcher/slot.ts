// The watcher's own side of `journal/watcher-state.ts`: taking, holding and leaving the slot.
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { readRecord, writeRecord } from '../files/records.ts';
import { attempt, createOnce, removeFile, replaceFile } from '../files/write.ts';
import { currentSlot, highestNumber, slotFile, slotsFolder, type WatcherRecord } from '../journal/watcher-state.ts';
import type { Repository } from '../model/worktree.ts';
import { listFolder, readText, statOf } from '../platform/disk.ts';
import { packageDir } from '../platform/places.ts';
import { processRef } from '../platform/processes.ts';
import { stampOf } from '../snapshots/content.ts';

export const programFile = (): string => join(packageDir(), 'dist/cli.js');

/** Changes whenever the package is installed again. Empty once it is gone. */
export const installedBuild = (): string => stampOf(statOf(programFile()));

/** Lets the sh hooks see that the watcher lives without starting Node. */
export const pidHint = ({ stateDir }: Repository): string => join(stateDir, 'watcher.pid');

export class HeldSlot {
  readonly build = installedBuild();
  private readonly file: string;

  private constructor(
    private readonly repository: Repository,
    private readonly number: number,
  ) {
    this.file = slotFile(repository, number);
  }

  /** Undefined if another watcher has it. */
  static take(repository: Repository): HeldSlot | undefined {
    const { number, holder } = currentSlot(repository);
    const slot = new HeldSlot(repository, number + 1);
    if (holder || !createOnce(slot.file)) return undefined;
    slot.announce('starting');
    if (highestNumber(repository) !== slot.number) return undefined;
    for (const name of listFolder(slotsFolder(repository)))
      if (parseInt(name) < slot.number) removeFile(join(slotsFolder(repository), name));
    return slot;
  }

  announce(phase: WatcherRecord['phase']): void {
    const { commonDir } = this.repository;
    const record: WatcherRecord = {
      process: processRef(process.pid) ?? { pid: process.pid },
      commonDir,
      build: this.build,
      phase,
    };
    writeRecord(this.file, record);
    if (phase === 'ready') replaceFile(pidHint(this.repository), `${process.pid}\n`);
  }

  /** False once a later watcher has taken over, or our files were deleted. */
  isHeld(): boolean {
    const pid = readRecord<WatcherRecord>(this.file)?.process?.pid ?? process.pid;
    return highestNumber(this.repository) === this.number && pid === process.pid;
  }

  beat(): void {
    attempt(() => utimesSync(this.file, new Date(), new Date()));
  }

  leave(): void {
    if (readText(pidHint(this.repository)) === `${process.pid}\n`) removeFile(pidHint(this.repository));
    if (this.isHeld()) attempt(() => this.announce('ended'));
  }
}
