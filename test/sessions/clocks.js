import { setTimeout as sleep } from 'node:timers/promises';

/** macOS rounds a start time down to the second, and the stand-in for its `ps` may be another second off. */
const ROUNDING = process.platform === 'darwin' ? 2200 : 150;

/** Waits until the clocks of processes and of logs agree that whatever happens next comes after all so far. */
export const untilClocksAgree = () => sleep(ROUNDING);
