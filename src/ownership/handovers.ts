// `elbowroom release` and `elbowroom take` change whose a line is without changing the line, so they apply as it is read.
import { listReleases, listTakeovers, type Takeover } from '../journal/claims.ts';
import type { SessionId } from '../model/session.ts';
import type { Mark } from '../model/weave.ts';
import type { Repository } from '../model/worktree.ts';
import type { Sessions } from '../sessions/sessions.ts';

/** A session, and the ended ones whose work has passed to it. */
export const heldBy = (sessions: Sessions, session: SessionId): SessionId[] => [
  session,
  ...sessions.all.flatMap(({ id }) => (id !== session && sessions.holder(id)?.id === session ? id : [])),
];

export class Handovers {
  private readonly releases: Map<SessionId, number>;
  private readonly takeovers: Takeover[];

  constructor(repository: Repository) {
    this.releases = listReleases(repository);
    this.takeovers = listTakeovers(repository).filter(({ by, at }) => !this.hasReleased(by, at));
  }

  get areAny(): boolean {
    return this.releases.size + this.takeovers.length > 0;
  }

  /** The mark of a change in that file, with the sessions that took it over and without those that released it. */
  apply(path: string, mark: Mark): Mark {
    if (mark.owners.length === 0 || !this.areAny) return mark;
    const takenBy: SessionId[] = [];
    for (const { taken, by, paths, at } of this.takeovers) {
      const authors = [...(mark.writer ? [mark.writer] : mark.owners), ...takenBy];
      const isTaken = mark.at <= at && authors.some((author) => taken.includes(author)) && paths.includes(path);
      if (isTaken && !takenBy.includes(by)) takenBy.push(by);
    }
    const kept = mark.owners.filter((owner) => takenBy.includes(owner) || !this.hasReleased(owner, mark.at));
    // The latest writer stays last.
    const owners = [...takenBy.filter((id) => !kept.includes(id)), ...kept];
    if (owners.length === 0) return { ...mark, owners, evidence: undefined, edit: undefined, writer: undefined };
    const writer = mark.writer && !kept.includes(mark.writer) ? owners.at(-1) : mark.writer;
    return { ...mark, owners, writer, takenBy: takenBy.length > 0 ? takenBy : undefined };
  }

  private hasReleased(session: SessionId, writtenAt: number): boolean {
    return (this.releases.get(session) ?? 0) >= writtenAt;
  }
}
