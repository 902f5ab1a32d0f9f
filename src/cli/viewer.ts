import { findCaller } from '../sessions/caller.ts';
import { type Need, openHere } from '../talk/open.ts';
import { Viewer } from '../talk/viewer.ts';

/** Whoever is running `elbowroom <command>`. */
export function currentViewer(command: string, need: Need = {}): Viewer {
  const here = openHere(need);
  return new Viewer({ ...here, caller: findCaller(here.sessions, { words: ['elbowroom', command] }) });
}
