// Peers go on working while a command runs. It takes no lock of its own: it waits for git's, and starts over.
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from './refusal.ts';

const LOCK_PATIENCE = 15_000;
const MOST_TRIES = 20;

/** A peer has changed something that the command had based its work on. */
export class StartOver extends Error {}

/** Uneven, so that two commands that have met do not meet again. */
const pause = (): Promise<void> => sleep(20 + Math.random() * 60);

export async function untilUndisturbed<T>(attempt: () => T | Promise<T>): Promise<T> {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof StartOver)) throw error;
      await pause();
    }
  }
  throw new Refusal({ kind: 'contended' });
}

export async function untilUnlocked<T>(attempt: () => T | Promise<T>): Promise<T> {
  for (const started = Date.now(); ; await pause()) {
    try {
      return await attempt();
    } catch (error) {
      const isLocked = error instanceof Refusal && error.reason.kind === 'locked';
      if (!isLocked || Date.now() - started > LOCK_PATIENCE) throw error;
    }
  }
}
