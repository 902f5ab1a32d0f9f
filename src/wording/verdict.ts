import type { SessionId } from '../model/session.ts';
import { ago, printable, quoted } from '../model/text.ts';
import type { NextStep, Stake, Verdict } from '../model/verdict.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { MOST_ROWS, sessionName } from './names.ts';

const CLOSING = {
  block: 'If that will not do, ask your user, who can run `elbowroom allow`.',
  confirm: 'Go on only if your user asked for exactly this: the same command will then go through.',
  warn: undefined,
};

function describeOwners(sessions: Sessions, { owners, at, quote }: Stake): string {
  const named = owners.map((id) => {
    // Not the title, which may be a prompt: an order to another model, which this one could take for its own.
    const { name, status = 'ended' } = sessions.get(id) ?? {};
    return `${sessionName(sessions, id)}${name ? ` ${quoted(name, 48)}` : ''}, ${status}`;
  });
  const facts = [named.join(' and ') || 'unowned', at && `written ${ago(at)}`, quote && `who says ${quoted(quote)}`];
  return facts.filter(Boolean).join(', ');
}

function rows(sessions: Sessions, atStake: Stake[]): string[] {
  const shown = atStake.slice(0, atStake.length > MOST_ROWS ? MOST_ROWS - 1 : MOST_ROWS);
  const width = Math.min(40, Math.max(...shown.map(({ what }) => printable(what).length)));
  const lines = shown.map(
    (stake) => `  ${printable(stake.what).replace(/^\$/, '\\$').padEnd(width)}   ${describeOwners(sessions, stake)}`,
  );
  return shown.length < atStake.length ? [...lines, `  and ${atStake.length - shown.length} more`] : lines;
}

const step = (next: NextStep | undefined): string[] =>
  next?.advice ? [next.advice, ...next.commands.map((command) => `  $ ${command}`)] : [];

/** What the caller reads. */
export function wordVerdict(sessions: Sessions, verdict: Verdict): string {
  const { rule, action, summary, atStake, next, afterwards } = verdict;
  return [
    `elbowroom: ${action === 'warn' ? 'warning' : 'blocked'} [${rule}]: ${printable(summary)}`,
    ...rows(sessions, atStake),
    ...step(action === 'warn' ? afterwards : next),
    ...[CLOSING[action] ?? []].flat(),
  ].join('\n');
}

/** What the board and the channel get: evidence, and no prompts, titles or file contents. */
export function wordBlockNotice(sessions: Sessions, verdict: Verdict, callers: SessionId[], command: string): string {
  const who = callers.map((id) => sessionName(sessions, id)).join(' or ') || 'a caller';
  const stakes = verdict.atStake.slice(0, MOST_ROWS).map(({ what, owners }) => {
    return `${printable(what)} (${owners.map((id) => sessionName(sessions, id)).join(', ') || 'unowned'})`;
  });
  const more = verdict.atStake.length > MOST_ROWS ? `, and ${verdict.atStake.length - MOST_ROWS} more` : '';
  return `elbowroom blocked [${verdict.rule}] ${printable(command)} by ${who}. At stake: ${stakes.join(', ')}${more}.`;
}
