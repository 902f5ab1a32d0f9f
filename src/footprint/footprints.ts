import { worktreeOf } from '../git/locate.ts';
import type { Footprint } from '../model/footprint.ts';
import type { Intent } from '../model/intent.ts';
import { checkDeadline } from '../platform/deadline.ts';
import { intentsOf } from '../shell/intents.ts';
import { gitReaches } from './git/subcommands.ts';
import { type Reach, trimmed } from './reach.ts';
import { removeReach } from './remove.ts';
import { Scene } from './scene.ts';
import { writeReach } from './write.ts';

/** How deep `!` aliases and `submodule foreach` are followed. An alias may call itself. */
const DEEPEST = 4;

function fileReach(scene: Scene, intent: Intent, intents: Intent[]): Reach | undefined {
  if (intent.kind === 'git' || intent.kind === 'read') return undefined;
  if (intent.kind === 'write' && intent.change?.kind !== 'delete') return writeReach(scene, intent);
  const { path } = intent;
  // A patch spells a move as a deletion and an arrival.
  const isMoved = intents.some(
    (other) => other.kind === 'write' && other.change?.kind === 'move' && other.change.from === path,
  );
  if (isMoved) return { worktree: worktreeOf(path), writes: [path] };
  return removeReach(scene, { recursive: false, ...intent });
}

/** What each intent would take, move or destroy, once the earlier ones have run. Harmless intents give nothing. */
export function footprintsOf(intents: Intent[]): Footprint[] {
  const scene = new Scene();
  const footprints: Footprint[] = [];
  const follow = (steps: Intent[], depth: number): void => {
    const runShell = (text: string, cwd: string): void => {
      if (depth < DEEPEST) follow(intentsOf(text, cwd), depth + 1);
    };
    for (const intent of steps) {
      checkDeadline();
      const reaches = intent.kind === 'git' ? gitReaches(scene, intent, runShell) : [fileReach(scene, intent, steps)];
      if (intent.kind === 'git' && intent.isLeftToShim) continue;
      for (const reach of reaches) {
        const footprint = reach && trimmed(reach);
        if (footprint) footprints.push({ intent, ...footprint });
      }
    }
  };
  follow(intents, 0);
  return footprints;
}
