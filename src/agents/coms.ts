// The one registry through which a session can be woken. It belongs to an extension of one agent.
export { findComsPeers, promptComsPeer } from './pi/coms.ts';
