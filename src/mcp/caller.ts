import { setTimeout as sleep } from 'node:timers/promises';
import { callerId } from '../model/session.ts';
import { type Need, openHere } from '../queries/open.ts';
import { Viewer } from '../queries/viewer.ts';
import { findToolCaller, type ToolCall } from '../sessions/caller/tool-caller.ts';

/** A sub-agent's call, or a nested one, reaches its log up to 200 ms after it began, and later on a busy machine. */
const PAUSE_MILLISECONDS = 100;
const LOOKS = 6;

/** Worked out anew for each call: one server can outlive a session, or serve several. */
export async function viewerOfCall(call: ToolCall, need: Need = {}): Promise<Viewer> {
  for (let look = 1; ; look++) {
    const here = openHere(need);
    const { caller, isSure } = findToolCaller(here.sessions, call);
    const cwd = here.sessions.get(callerId(caller) ?? '')?.cwd ?? here.cwd;
    if (isSure || look === LOOKS) return new Viewer({ ...here, caller, cwd, isTool: true });
    await sleep(PAUSE_MILLISECONDS);
  }
}
