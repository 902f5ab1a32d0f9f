import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import type { Register } from './command.ts';
import { restore } from './commands/restore.ts';
import { snapshots } from './commands/snapshots.ts';
import { watch } from './commands/watch.ts';
import { init } from './commands/init.ts';
import { doctor } from './commands/doctor.ts';
import { demo } from './commands/demo.ts';
import { shim } from './commands/shim.ts';

/** In the order of the help and the command reference. */
const COMMANDS: Register[] = [init, doctor, demo, snapshots, restore, watch, shim];

export function createProgram(): Command {
  const program = new Command('elbowroom').description(manifest.description).version(manifest.version);
  program.exitOverride().configureOutput({ outputError: (text, write) => write(`elbowroom: ${text}`) });
  for (const register of COMMANDS) register(program);
  return program;
}
