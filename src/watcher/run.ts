// The life of the watcher's process: it takes the slot, watches, and leaves when it is no longer needed or current.
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { attempt, createOnce, removeFile } from '../files/write.ts';
import { isGuarded } from '../git/locate.ts';
import { BACKGROUND, HEARTBEAT, spawnWatcher, wantedMarker } from '../journal/watcher-state.ts';
import type { Repository } from '../model/worktree.ts';
import { readText } from '../platform/disk.ts';
import { launcherPath } from '../platform/places.ts';
import { type Log, openLog } from './log.ts';
import { HeldSlot, installedBuild } from './slot.ts';
import { Watcher } from './watcher.ts';

/** V8 trades memory for speed by default. A process that stays for weeks and mostly waits wants the opposite. */
const FRUGAL = ['--optimize-for-size', '--semi-space-growth-factor=1', '--heap-growing-percent=20', '--no-opt'];
/** A new installation must stand still this long, so that a half-written one is not started. */
const INSTALLATION_AT_REST = 1000;

/** False if another watcher is running. Otherwise it goes on in the event loop, and ends the process itself. */
export function runWatcher(repository: Repository, echo: Log): boolean {
  const inBackground = Boolean(process.env[BACKGROUND]);
  if (!inBackground) createOnce(wantedMarker(repository));
  const slot = HeldSlot.take(repository);
  if (!slot) return false;
  for (const flag of FRUGAL) setFlagsFromString(flag);
  // Staying in a worktree would keep it busy, and leave us nowhere once it is removed.
  process.chdir(repository.commonDir);
  const log = openLog(repository, inBackground ? undefined : echo);

  const leave = (why: string, then?: () => void): never => {
    log(`leaving: ${why}`);
    if (existsSync(repository.stateDir)) slot.leave();
    then?.();
    return process.exit(0);
  };
  const mayGoOn = (): void => {
    if (!isGuarded(repository)) leave('the repository is gone, or no longer guarded');
    if (!existsSync(wantedMarker(repository))) leave('stopped');
    if (!slot.isHeld()) leave('another watcher has taken over');
  };

  const installation = (): string => `${installedBuild()} ${readText(launcherPath())}`;
  const own = installation();
  const giveWayToUpgrade = async (): Promise<void> => {
    const seen = installation();
    if (seen === own) return;
    await sleep(INSTALLATION_AT_REST);
    if (seen === installation()) leave('the program has changed', () => spawnWatcher(repository, launcherPath()));
  };

  // Ctrl-C is a deliberate stop. After a shutdown or a closed terminal, the next gate starts it again.
  process.on('SIGINT', () => leave('interrupted', () => removeFile(wantedMarker(repository))));
  for (const signal of ['SIGTERM', 'SIGHUP']) process.on(signal, () => leave(signal));
  process.on('uncaughtException', (error) => leave(`crashed: ${error.stack}`, () => process.exit(1)));

  log(`started as pid ${process.pid}`);
  const watcher = new Watcher(repository, log, mayGoOn);
  watcher.tick();
  let isAnnounced = attempt(() => slot.announce('ready'));
  setInterval(() => {
    slot.beat();
    watcher.tick();
    isAnnounced ||= attempt(() => slot.announce('ready'));
    void giveWayToUpgrade();
  }, HEARTBEAT);
  return true;
}
