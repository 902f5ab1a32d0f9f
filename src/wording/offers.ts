// The line above each offered command.
import type { CommandOffer, MessageOffer, Offer } from '../model/finding.ts';
import { printable, shellCommand } from '../model/text.ts';
import type { NextStep } from '../model/verdict.ts';
import { MOST_PATHS } from '../rules/offers/commands.ts';
import type { Sessions } from '../sessions/sessions.ts';

const ADVICE: Record<CommandOffer['kind'], string> = {
  commit: 'Commit everything but that',
  'commit-on-branch': 'Commit your own lines onto that branch, and leave the checkout where it is',
  'commit-changed': 'Commit only what was changed',
  'commit-anew': 'Make a new commit instead',
  stage: 'Stage everything but that',
  'stage-for-new-commit': 'Stage your own lines, then make a new commit with a message of your own',
  'stage-whole-files': 'Stage only the other files, then commit without -a',
  'refresh-index': 'You have nothing else to commit. Bring the index up to date',
  discard: 'Discard your own lines only',
  'own-files': 'Do it for the files that are wholly yours',
  move: 'Take your own lines to a worktree of your own, and go on there',
  worktree: 'Work in a worktree of your own',
  pull: "Bring the commits in while everybody's lines stay on the disk",
  take: "Only if your user asked you to commit that session's work too",
  'apply-stash': 'Apply your own entry',
  'drop-stash': 'Drop your own entry',
  read: 'Read the file, then edit it',
  wait: 'Wait until git has finished',
};

const ADVICE_TO_ASK: Record<MessageOffer['about'], string> = {
  'files-to-take': 'You have nothing else to commit there. Leave it, or ask:',
  'files-to-discard': 'None of these files is yours alone. Undo any lines of your own by editing, or ask:',
  claim: 'Work elsewhere, or ask:',
  worktree: 'Leave it, or ask:',
  branch: 'Use a branch of another name, or ask:',
  stash: 'You have no stash entry here. Leave this one, or ask:',
  commit: 'Make your change as a new commit on top of it, or ask:',
};

function questionOf({ about, subject }: MessageOffer): string {
  if (about === 'stash') return 'Do you still need your stash entry?';
  return about === 'commit' ? `May I rewrite your commit ${subject}?` : `Are you done with ${subject}?`;
}

/** @param program how to start elbowroom in the caller's shell */
export function wordOffer(sessions: Sessions, program: string, offer: Offer): NextStep {
  if (offer.kind === 'ask') {
    const send = (owner: string): string => shellCommand([program, 'send', sessions.shortId(owner), questionOf(offer)]);
    return { advice: ADVICE_TO_ASK[offer.about], commands: offer.owners.map(send) };
  }
  const { kind, commands, notCarried = [], lacksMessage } = offer;
  const without = notCarried.length > 0 ? ` (${printable(notCarried.join(', '))} cannot be carried over)` : '';
  const message = lacksMessage ? ', and add your message with -m' : '';
  return { advice: `${ADVICE[kind]}${without}${message}:`, commands };
}

/** @param saved only files that a snapshot really holds */
export function wordRestore(program: string, saved: string[]): NextStep | undefined {
  if (saved.length === 0) return undefined;
  const command = shellCommand([program, 'restore', ...[...new Set(saved)].slice(0, MOST_PATHS)]);
  return { advice: 'A snapshot was saved. To bring it back:', commands: [command] };
}
