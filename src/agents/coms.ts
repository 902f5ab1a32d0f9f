// The one registry through which a session can be woken. It belongs to an extension of one agent.
export { type ComsResponse, promptComsPeer, type Prompted } from './pi/coms-prompt.ts';
export { findComsPeers } from './pi/coms.ts';
