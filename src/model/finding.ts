// What a rule finds, as data. `wording` turns it into sentences.
import type { SessionId } from './session.ts';
import type { Stake } from './verdict.ts';

/** What the command would do to somebody else's work. */
export type Harm =
  | { kind: 'joins-operation'; operation: string }
  | { kind: 'drops-commit'; by: 'amend' | 'reset' | 'rebase' | 'branch' | 'push' }
  | { kind: 'moves-checkout'; to: string }
  | {
      kind:
        | 'removes-worktree'
        | 'resets-branch'
        | 'removes-lock'
        | 'takes-stash'
        | 'deletes-stash'
        | 'commits-stale'
        | 'commits-old-version'
        | 'stages'
        | 'commits'
        | 'destroys'
        | 'takes-off-disk'
        | 'overwrites-unseen'
        | 'writes-claimed'
        | 'destroys-unowned'
        | 'destroys-unseen'
        | 'destroys-ancestors'
        | 'removes-checkout'
        | 'uses-unowned-stash';
    };

/** Commands that do what the caller came to do, and pass the guard. */
export interface CommandOffer {
  kind:
    | 'commit'
    | 'commit-on-branch'
    | 'commit-changed'
    | 'commit-anew'
    | 'stage'
    | 'stage-for-new-commit'
    | 'stage-whole-files'
    | 'refresh-index'
    | 'discard'
    | 'own-files'
    | 'move'
    | 'worktree'
    | 'pull'
    | 'take'
    | 'apply-stash'
    | 'drop-stash'
    | 'read'
    | 'wait';
  /** Shell text, ready to paste. */
  commands: string[];
  /** Flags and words of the blocked command that these have no place for. */
  notCarried?: string[];
  /** The blocked commit's message is not known, and none is made up. */
  lacksMessage?: boolean;
}

/** A message to the owners, where there is nothing of the caller's to act on. */
export interface MessageOffer {
  kind: 'ask';
  about: 'files-to-take' | 'files-to-discard' | 'claim' | 'worktree' | 'branch' | 'stash' | 'commit';
  /** The file, worktree or commit that the message names. */
  subject: string;
  owners: SessionId[];
}

export type Offer = CommandOffer | MessageOffer;

export interface Finding {
  harm: Harm;
  atStake: Stake[];
  /** How many further files were not looked at, since the refusal was certain without them. */
  unexamined?: number;
  /** The best first. They are worked out only for the finding that speaks, and a failure here changes no verdict. */
  offers?: () => Offer[];
  /** The grounds are too weak for a block. */
  asksOnly?: boolean;
  /** Work would be gone for good, which even a person is told. */
  destroys?: boolean;
}
