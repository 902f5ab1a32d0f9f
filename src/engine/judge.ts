// What every gate does with a command: decide, then snapshot, journal and post.
import { footprintsOf } from '../footprint/footprints.ts';
import { worktreeAt } from '../git/locate.ts';
import { findPass, grantPass, usePass } from '../journal/passes.ts';
import { type PastVerdict, recordVerdict } from '../journal/verdicts.ts';
import { reviveWatcher } from '../journal/watcher-state.ts';
import { postAdvisory } from '../messages/advisories.ts';
import type { Footprint } from '../model/footprint.ts';
import type { Intent } from '../model/intent.ts';
import { callerId } from '../model/session.ts';
import { clip, printable, shellCommand } from '../model/text.ts';
import type { Verdict } from '../model/verdict.ts';
import type { Worktree } from '../model/worktree.ts';
import { OutOfTime } from '../platform/deadline.ts';
import { withCachedLookups } from '../platform/scope.ts';
import { wordBlockNotice, wordVerdict } from '../wording/verdict.ts';
import type { Context } from './context.ts';
import { keep } from './keep.ts';
import { type Charge, type Occasion, rule } from './ruling.ts';

export interface Judgement {
  refused: boolean;
  message?: string;
}

/** The git command, or the kind of write. A shell command's full text may hold file contents. */
function evidenceOf(footprints: Footprint[]): string {
  const commands = footprints.flatMap(({ intent }) =>
    intent.kind === 'git' ? shellCommand(['git', ...intent.args]) : [],
  );
  return commands.length > 0 ? `\`${clip(commands.join('; '), 160)}\`` : 'a file write or removal';
}

function journal(place: Worktree, { verdict, passage }: Charge, outcome: PastVerdict['outcome']): void {
  const atStake = verdict.atStake.slice(0, 50).map(({ what, owners }) => ({ what, owners }));
  const { summary } = verdict;
  recordVerdict(place, {
    ...passage,
    command: clip(passage.command, 500),
    at: Date.now(),
    cwd: place.root,
    outcome,
    summary,
    atStake,
  });
}

function refuse(context: Context, place: Worktree, charge: Charge, footprints: Footprint[]): void {
  const { verdict, passage } = charge;
  if (verdict.action === 'confirm') grantPass(place, passage, 'asked');
  journal(place, charge, verdict.action === 'confirm' ? 'confirm' : 'blocked');
  postAdvisory(place, context.config, {
    key: JSON.stringify([
      'block',
      verdict.rule,
      passage.callers,
      verdict.atStake.map(({ what, path, owners }) => [path ?? what, owners]),
    ]),
    text: wordBlockNotice(context.sessions, verdict, passage.callers, evidenceOf(footprints)),
    cwd: place.root,
    session: callerId(context.caller),
  });
}

/** False if an earlier gate has already told the caller. */
function letThrough(place: Worktree, charge: Charge): boolean {
  const { passage } = charge;
  if (!charge.pass) grantPass(place, passage, 'warned');
  const pass = charge.pass ?? findPass(place, passage);
  if (pass) usePass(place, pass, passage);
  if (pass?.uses.length) return false;
  journal(place, charge, pass?.grounds === 'allowed' ? 'allowed' : 'warned');
  return true;
}

/** Looking at a file also journals whose its lines are, before the command can destroy the evidence. */
function keepWhatIsAtStake(context: Context, footprints: Footprint[], command: string): void {
  const { ownership } = context;
  const paths = footprints.flatMap(({ discards, overwrites }) =>
    [...(discards?.files ?? []), ...(overwrites ?? [])].map(({ path }) => path),
  );
  const edited = footprints.flatMap(({ intent, writes }) => (intent.kind === 'write' ? (writes ?? []) : []));
  const removed = footprints.flatMap(({ removesWorktrees = [] }) =>
    removesWorktrees.flatMap((root) => worktreeAt(root) ?? []),
  );
  const files = [
    ...ownership.ofAll([...new Set([...paths, ...edited])]),
    ...removed.flatMap((one) => ownership.inWorktree(one)),
  ];
  const hasWork = files.filter(({ dirty, changes }) => dirty || changes.some(({ owners }) => owners.length > 0));
  keep(context, hasWork, { kind: 'before-command', command: clip(command, 500) });
}

/** A refusal stands even if there is no time left for this. */
function keepWhatWasSeen(context: Context): void {
  try {
    keep(context, context.ownership.news(), { kind: 'seen' });
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error;
  }
}

/** Adds the context's notes that the caller has not been given yet. */
export function withNotes({ notes }: Context, { refused, message }: Judgement): Judgement {
  return { refused, message: [message, ...notes.splice(0)].filter(Boolean).join('\n') || undefined };
}

export function judgeFootprints(
  context: Context,
  footprints: Footprint[],
  occasion: Occasion,
  intents: Intent[] = [],
): Judgement {
  const { place, refusal, warnings } = rule(context, footprints, intents, occasion);
  if (place && refusal) refuse(context, place, refusal, footprints);
  const news = refusal ? [refusal] : warnings.filter((charge) => !place || letThrough(place, charge));
  if (!refusal && !occasion.tooLate) keepWhatIsAtStake(context, footprints, occasion.command);
  if (refusal) keepWhatWasSeen(context);
  if (place) reviveWatcher(place);
  const lines = [
    ...news.slice(0, 1).map(({ verdict }) => wordVerdict(context.sessions, verdict)),

    ...(context.problem
      ? [`elbowroom: warning [configuration]: ${printable(context.problem)} The defaults apply.`]
      : []),
  ];
  return withNotes(context, { refused: refusal !== undefined, message: lines.join('\n') });
}

export function judge(context: Context, intents: Intent[], occasion: Occasion): Judgement {
  return judgeFootprints(context, footprintsOf(intents), occasion, intents);
}

/** The verdict that a command would meet. Nothing is saved, posted or used up. */
export function preview(context: Context, intents: Intent[]): Judgement & { verdict?: Verdict } {
  const { refusal, warnings } = withCachedLookups(() =>
    rule(context, footprintsOf(intents), intents, { gate: 'agent', command: '' }),
  );
  const verdict = (refusal ?? warnings[0])?.verdict;
  return { refused: refusal !== undefined, message: verdict && wordVerdict(context.sessions, verdict), verdict };
}
