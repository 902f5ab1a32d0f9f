import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import type { Register } from './command.ts';
import { allow } from './commands/allow.ts';
import { announce } from './commands/announce.ts';
import { blame } from './commands/blame.ts';
import { board } from './commands/board.ts';
import { channel } from './commands/channel.ts';
import { check } from './commands/check.ts';
import { claim } from './commands/claim.ts';
import { commit } from './commands/commit.ts';
import { demo } from './commands/demo.ts';
import { doctor } from './commands/doctor.ts';
import { inbox } from './commands/inbox.ts';
import { init } from './commands/init.ts';
import { log } from './commands/log.ts';
import { mcp } from './commands/mcp.ts';
import { overlaps } from './commands/overlaps.ts';
import { pause } from './commands/pause.ts';
import { peers } from './commands/peers.ts';
import { release } from './commands/release.ts';
import { restore } from './commands/restore.ts';
import { send } from './commands/send.ts';
import { session } from './commands/session.ts';
import { shim } from './commands/shim.ts';
import { snapshots } from './commands/snapshots.ts';
import { status } from './commands/status.ts';
import { uninstall } from './commands/uninstall.ts';
import { watch } from './commands/watch.ts';
import { whoami } from './commands/whoami.ts';

/** In the order of the help and the command reference. */
const COMMANDS: Register[] = [
  init,
  uninstall,
  doctor,
  demo,
  status,
  blame,
  log,
  check,
  commit,
  snapshots,
  restore,
  watch,
  shim,
  peers,
  session,
  overlaps,
  whoami,
  announce,
  board,
  send,
  inbox,
  channel,
  mcp,
  claim,
  release,
  allow,
  pause,
];

export function createProgram(): Command {
  const program = new Command('elbowroom').description(manifest.description).version(manifest.version);
  program.exitOverride().configureOutput({ outputError: (text, write) => write(`elbowroom: ${text}`) });
  for (const register of COMMANDS) register(program);
  return program;
}
