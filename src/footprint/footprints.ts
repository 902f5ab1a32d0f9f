import { worktreeOf } from '../git/locate.ts';
import type { Footprint } from '../model/footprint.ts';
import type { Intent } from '../model/intent.ts';
import { checkDeadline } from '../platform/deadline.ts';
import { intentsOf } from '../shell/intents.ts';
import { gitFootprints } from './git/subcommands.ts';
import { type FootprintParts, trimmed } from './parts.ts';
import type { WrittenBelow } from './projection.ts';
import { removalFootprint } from './remove.ts';
import { Simulation } from './simulation.ts';
import { writeFootprint } from './write.ts';

/** How deep `!` aliases and `submodule foreach` are followed. An alias may call itself. */
const DEEPEST = 4;

function fileFootprint(simulation: Simulation, intent: Intent, intents: Intent[]): FootprintParts | undefined {
  if (intent.kind === 'git' || intent.kind === 'read') return undefined;
  if (intent.kind === 'write' && intent.change?.kind !== 'delete') return writeFootprint(simulation, intent);
  const { path } = intent;
  // A patch spells a move as a deletion and an arrival.
  const isMoved = intents.some(
    (other) => other.kind === 'write' && other.change?.kind === 'move' && other.change.from === path,
  );
  if (isMoved) return { worktree: worktreeOf(path), writes: [path] };
  return removalFootprint(simulation, { recursive: false, ...intent });
}

/**
 * What each intent would take, move or destroy, once the earlier ones have run. Harmless intents give nothing.
 * Of the files that git ignores, only those that `writtenBelow` gives are at stake.
 */
export function footprintsOf(intents: Intent[], writtenBelow: WrittenBelow = () => []): Footprint[] {
  const simulation = new Simulation(writtenBelow);
  const footprints: Footprint[] = [];
  const follow = (steps: Intent[], depth: number): void => {
    const runShell = (text: string, cwd: string): void => {
      if (depth < DEEPEST) follow(intentsOf(text, cwd), depth + 1);
    };
    for (const intent of steps) {
      checkDeadline();
      const found =
        intent.kind === 'git'
          ? gitFootprints(simulation, intent, runShell)
          : [fileFootprint(simulation, intent, steps)];
      if (intent.kind === 'git' && intent.isLeftToShim) continue;
      for (const parts of found) {
        const footprint = parts && trimmed(parts);
        if (footprint) footprints.push({ intent, ...footprint });
      }
    }
  };
  follow(intents, 0);
  return footprints;
}
