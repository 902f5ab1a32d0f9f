import { isReported, postFindings } from '../alerts/findings.ts';
import type { Config } from '../config/config.ts';
import type { SessionId } from '../model/session.ts';
import { printable } from '../model/text.ts';
import type { Worktree } from '../model/worktree.ts';
import type { FileOwnership } from '../ownership/ownership.ts';
import { shortPath } from '../platform/paths.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { firstFew, sessionName } from '../wording/names.ts';

/** The live sessions with uncommitted changes in a file. Timing alone is too weak to name one in public. */
export function writersOf(sessions: Sessions, { changes }: FileOwnership): SessionId[] {
  const owners = new Set(changes.flatMap(({ owners, evidence }) => (evidence === 'timing' ? [] : owners)));
  return [...new Set([...owners].flatMap((owner) => sessions.holder(owner)?.id ?? []))].sort();
}

/** Posts once for each file and pair of unrelated sessions that both have uncommitted changes in it. */
export function reportTwoWriters(worktree: Worktree, config: Config, sessions: Sessions, files: FileOwnership[]): void {
  const notes = new Map<string, { keys: string[]; paths: string[] }>();
  for (const file of files) {
    const writers = writersOf(sessions, file);
    for (const [index, one] of writers.entries()) {
      for (const other of writers.slice(index + 1)) {
        const key = JSON.stringify(['two-writers', file.path, one, other]);
        if (sessions.areKin(one, other) || isReported(worktree, key)) continue;
        const pair = `${sessionName(sessions, one)} and ${sessionName(sessions, other)}`;
        const note = notes.get(pair) ?? { keys: [], paths: [] };
        notes.set(pair, note);
        note.keys.push(key);
        note.paths.push(printable(shortPath(worktree.root, file.path)));
      }
    }
  }
  for (const [pair, { keys, paths }] of notes) {
    const text = `elbowroom: note [two-writers]: ${pair} both have uncommitted changes in ${firstFew(paths).join(', ')}.`;
    postFindings(worktree, config, keys, { text, cwd: worktree.root });
  }
}
