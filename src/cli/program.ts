import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import type { Register } from './command.ts';

/** Under the headings and in the order of the help and the command reference. */
const COMMANDS: Record<string, Record<string, () => Promise<Register>>> = {
  'Everyday:': {
    status: async () => (await import('./commands/status.ts')).status,
    diff: async () => (await import('./commands/diff.ts')).diff,
    add: async () => (await import('./commands/add.ts')).add,
    commit: async () => (await import('./commands/commit.ts')).commit,
    discard: async () => (await import('./commands/discard.ts')).discard,
    move: async () => (await import('./commands/move.ts')).move,
    pull: async () => (await import('./commands/pull.ts')).pull,
    restore: async () => (await import('./commands/restore.ts')).restore,
    allow: async () => (await import('./commands/allow.ts')).allow,
  },
  'Looking closer:': {
    blame: async () => (await import('./commands/blame.ts')).blame,
    log: async () => (await import('./commands/log.ts')).log,
    check: async () => (await import('./commands/check.ts')).check,
    snapshots: async () => (await import('./commands/snapshots.ts')).snapshots,
    peers: async () => (await import('./commands/peers.ts')).peers,
    session: async () => (await import('./commands/session.ts')).session,
    overlaps: async () => (await import('./commands/overlaps.ts')).overlaps,
    whoami: async () => (await import('./commands/whoami.ts')).whoami,
  },
  'Between sessions:': {
    send: async () => (await import('./commands/send.ts')).send,
    inbox: async () => (await import('./commands/inbox.ts')).inbox,
    announce: async () => (await import('./commands/announce.ts')).announce,
    board: async () => (await import('./commands/board.ts')).board,
    channel: async () => (await import('./commands/channel.ts')).channel,
    claim: async () => (await import('./commands/claim.ts')).claim,
    take: async () => (await import('./commands/take.ts')).take,
    release: async () => (await import('./commands/release.ts')).release,
  },
  'Setting up:': {
    init: async () => (await import('./commands/init.ts')).init,
    doctor: async () => (await import('./commands/doctor.ts')).doctor,
    demo: async () => (await import('./commands/demo.ts')).demo,
    watch: async () => (await import('./commands/watch.ts')).watch,
    pause: async () => (await import('./commands/pause.ts')).pause,
    shim: async () => (await import('./commands/shim.ts')).shim,
    mcp: async () => (await import('./commands/mcp.ts')).mcp,
    uninstall: async () => (await import('./commands/uninstall.ts')).uninstall,
  },
};

/** Loading every command takes longer than most of them run, so only the one that is named is loaded, if one is. */
export async function createProgram(named = process.argv[2] ?? ''): Promise<Command> {
  const program = new Command('elbowroom').description(manifest.description).version(manifest.version);
  program.exitOverride().configureOutput({ outputError: (text, write) => write(`elbowroom: ${text}`) });
  const isKnown = Object.values(COMMANDS).some((group) => Object.hasOwn(group, named));
  for (const [heading, group] of Object.entries(COMMANDS)) {
    program.commandsGroup(heading);
    for (const [name, load] of Object.entries(group)) if (!isKnown || name === named) (await load())(program);
  }
  // Asked for here, `help` joins the last group and needs no heading of its own.
  return program.helpCommand(true);
}
