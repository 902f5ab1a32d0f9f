import { setTimeout as sleep } from 'node:timers/promises';
import { callerId } from '../model/session.ts';
import { findToolCaller, type ToolCall } from '../sessions/tool-caller.ts';
import { type Need, openHere } from '../talk/open.ts';
import { Viewer } from '../talk/viewer.ts';

/** A sub-agent's call, or a nested one, reaches its log up to 200 ms after it began. */
const LOG_DELAY_MILLISECONDS = 300;

function look(call: ToolCall, need: Need): Viewer {
  const here = openHere(need);
  const caller = findToolCaller(here.sessions, call);
  const cwd = here.sessions.get(callerId(caller) ?? '')?.cwd ?? here.cwd;
  return new Viewer({ ...here, caller, cwd, isTool: true });
}

/** Worked out anew for each call: one server can outlive a session, or serve several. */
export async function viewerOfCall(call: ToolCall, need: Need = {}): Promise<Viewer> {
  const viewer = look(call, need);
  if (viewer.me || viewer.caller.kind === 'person') return viewer;
  await sleep(LOG_DELAY_MILLISECONDS);
  return look(call, need);
}
