import { appendRecords, readRecords } from '../files/records.ts';
import type { SessionId } from '../model/session.ts';
import type { Repository, Worktree } from '../model/worktree.ts';
import { pathIn } from '../platform/paths.ts';

export interface Claim {
  session: SessionId;
  /** The worktree in which it holds. */
  root: string;
  /** Relative to `root`. A folder stands for everything below it. */
  globs: string[];
  why?: string;
  at: number;
}

/** A session gave up its claims, and all that it had written until then. */
interface Release {
  released: SessionId;
  at: number;
}

/** A session took over what others had written until then, and shares it with them. */
export interface Takeover {
  taken: SessionId[];
  by: SessionId;
  /** The files in which it holds. Absolute. */
  paths: string[];
  at: number;
}

const claimsPath = ({ stateDir }: Repository): string => pathIn(stateDir, 'claims.jsonl');
const readRows = (repository: Repository): (Claim | Release | Takeover)[] => readRecords(claimsPath(repository));

export function addClaim(worktree: Worktree, claim: Pick<Claim, 'session' | 'globs' | 'why'>): void {
  appendRecords(claimsPath(worktree), { ...claim, root: worktree.root, at: Date.now() });
}

export function release(repository: Repository, session: SessionId): void {
  appendRecords(claimsPath(repository), { released: session, at: Date.now() });
}

export function addTakeover(repository: Repository, takeover: Omit<Takeover, 'at'>): void {
  appendRecords(claimsPath(repository), { ...takeover, at: Date.now() });
}

export const listTakeovers = (repository: Repository): Takeover[] =>
  readRows(repository).filter((row): row is Takeover => 'taken' in row && [row.taken, row.paths].every(Array.isArray));

/** When each session last released its work. */
export function listReleases(repository: Repository): Map<SessionId, number> {
  return new Map(readRows(repository).flatMap((row) => ('released' in row ? [[row.released, row.at]] : [])));
}

/** Claims that were not released. Whether their sessions live is the reader's question. */
export function listClaims(repository: Repository): Claim[] {
  let claims: Claim[] = [];
  for (const row of readRows(repository)) {
    if ('released' in row) claims = claims.filter(({ session }) => session !== row.released);
    else if ('globs' in row && Array.isArray(row.globs)) claims.push(row);
  }
  return claims;
}
