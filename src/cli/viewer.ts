import { type Need, openHere } from '../queries/open.ts';
import { Viewer } from '../queries/viewer.ts';
import { findCaller } from '../sessions/caller/caller.ts';

/** Whoever is running `elbowroom <command>`. */
export function currentViewer(command: string, need: Need = {}): Viewer {
  const here = openHere(need);
  return new Viewer({ ...here, caller: findCaller(here.sessions, { words: ['elbowroom', command] }) });
}
