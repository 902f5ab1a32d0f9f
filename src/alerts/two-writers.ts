import { isReported, postFindings } from './findings.ts';
import type { Config } from '../config/config.ts';
import type { SessionId } from '../model/session.ts';
import type { Worktree } from '../model/worktree.ts';
import type { FileOwnership } from '../ownership/ownership.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { twoWritersNote } from '../wording/alerts.ts';

/** The live sessions with uncommitted changes in a file. Timing alone is too weak to name one in public. */
function writersOf(sessions: Sessions, { changes }: FileOwnership): SessionId[] {
  const owners = new Set(changes.flatMap(({ owners, evidence }) => (evidence === 'timing' ? [] : owners)));
  return [...new Set([...owners].flatMap((owner) => sessions.holder(owner)?.id ?? []))].sort();
}

/** Posts once for each file and pair of unrelated sessions that both have uncommitted changes in it. */
export function reportTwoWriters(worktree: Worktree, config: Config, sessions: Sessions, files: FileOwnership[]): void {
  const notes = new Map<string, { pair: SessionId[]; keys: string[]; paths: string[] }>();
  for (const file of files) {
    const writers = writersOf(sessions, file);
    for (const [index, one] of writers.entries()) {
      for (const other of writers.slice(index + 1)) {
        const key = JSON.stringify(['two-writers', file.path, one, other]);
        if (sessions.areKin(one, other) || isReported(worktree, key)) continue;
        const note = notes.get(`${one} ${other}`) ?? { pair: [one, other], keys: [], paths: [] };
        notes.set(`${one} ${other}`, note);
        note.keys.push(key);
        note.paths.push(file.path);
      }
    }
  }
  for (const { pair, keys, paths } of notes.values()) {
    const text = twoWritersNote(sessions, worktree.root, pair, paths);
    postFindings(worktree, config, keys, { text, cwd: worktree.root });
  }
}
