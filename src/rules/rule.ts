import type { Claim } from '../journal/claims.ts';
import type { Change } from '../model/change.ts';
import type { Finding } from '../model/finding.ts';
import type { CommitRef, Footprint } from '../model/footprint.ts';
import type { SessionId } from '../model/session.ts';
import type { Undoing } from '../ownership/undoings.ts';
import type { Relations } from '../sessions/caller/relations.ts';
import type { OfferFacts } from './offers/offer-facts.ts';

/** The changes that a rule asked for, and how many files were left unread once there were enough for a block. */
export interface Found {
  changes: Change[];
  unexamined?: number;
}

/** All that a rule may ask about one footprint. The answers are worked out when first asked for. */
export interface Facts extends Relations {
  footprint: Footprint;
  /** The peers' changes that would be staged or committed. */
  peersTaken(): Found;
  /** The changes with a peer among their owners that would leave the disk. */
  peersDiscarded(): Found;
  /** All changes that would be staged or committed. */
  taken(): Change[];
  /** All changes that would leave the disk. */
  discarded(): Change[];
  /** The changes that a write would drop. */
  overwritten(): Change[];
  /** Those of them that the caller has not been shown. */
  unseen(changes: Change[]): Change[];
  undoings(): Undoing[];
  /** The sessions among these that started the caller. None if the caller itself is among them. */
  ancestorsAmong(authors: SessionId[]): SessionId[];
  /** Who made one of the footprint's commits or stash entries. */
  authorsOf(commit: CommitRef): SessionId[];
  /** Whether a dropped commit stays on the branch where its authors work. */
  staysElsewhere(commit: CommitRef): boolean;
  /** Who began the operation that the command joins. */
  starters(): SessionId[];
  /** The sessions that work in a worktree. */
  occupantsOf(root: string): SessionId[];
  /** The peers that hold this worktree's branch. */
  branchHolders(): SessionId[];
  /** The running git commands that may hold the lock. */
  lockHolders(): { pid?: number; sessions: SessionId[] }[];
  claimsOn(path: string): Claim[];
  forOffers: OfferFacts;
}

export type Rule = (facts: Facts) => Finding | undefined;
