// A verdict as its caller reads it.
import { ago, printable, quoted } from '../model/text.ts';
import type { NextStep, Stake, Verdict } from '../model/verdict.ts';
import type { RuleMatch } from '../rules/match.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { wordHarm } from './harms.ts';
import { MOST_ROWS, sessionName } from './names.ts';

const WIDEST_COLUMN = 40;

export function verdictOf(
  { rule, action, finding }: RuleMatch,
  { offers, ...rest }: Pick<Verdict, 'id' | 'caveat' | 'afterwards'> & { offers: NextStep[] },
): Verdict {
  const [next = { advice: '', commands: [] }, ...alternatives] = offers;
  const { harm, atStake, unexamined } = finding;
  return { rule, action, summary: wordHarm(harm), atStake, unexamined, next, alternatives, ...rest };
}

function describeOwners(sessions: Sessions, { owners, at, quote }: Stake): string {
  const named = owners.map((id) => {
    // The title is left out. It may be a prompt: an order to another model, which this one could take for its own.
    const { name, status = 'ended' } = sessions.get(id) ?? {};
    return `${sessionName(sessions, id)}${name ? ` ${quoted(name, 48)}` : ''}, ${status}`;
  });
  const facts = [named.join(' and ') || 'unowned', at && `written ${ago(at)}`, quote && `who says ${quoted(quote)}`];
  return facts.filter(Boolean).join(', ');
}

function rows({ atStake, unexamined = 0 }: Verdict, sessions?: Sessions): string[] {
  const total = atStake.length + unexamined;
  const shown = atStake.slice(0, total > MOST_ROWS ? MOST_ROWS - 1 : MOST_ROWS);
  const width = Math.min(WIDEST_COLUMN, Math.max(...shown.map(({ what }) => printable(what).length)));
  const lines = shown.map((stake) => {
    // A file whose name starts with `$` must not pass for an offered command.
    const what = printable(stake.what).replace(/^\$/, '\\$');
    return sessions ? `  ${what.padEnd(width)}   ${describeOwners(sessions, stake)}` : `  ${what}`;
  });
  if (shown.length === total) return lines;
  return [...lines, `  and ${unexamined > 0 ? 'up to ' : ''}${total - shown.length} more`];
}

const offerLines = (step: NextStep | undefined): string[] =>
  step?.advice ? [step.advice, ...step.commands.map((command) => `  $ ${command}`)] : [];

function wayOn({ action, id, next, alternatives, afterwards }: Verdict): string[] {
  if (action === 'warn') return offerLines(afterwards);
  const offers = [next, ...alternatives].flatMap(offerLines);
  if (action === 'confirm') {
    return [...offers, 'Go on only if your user asked for exactly this: the same command will then go through.'];
  }
  const opening = offers.length > 0 ? 'If that will not do, ask' : 'Leave that work alone, or ask';
  return [...offers, `${opening} your user, who can run \`elbowroom allow ${id}\`.`];
}

/** Without `sessions` it names no owners. That is the plainer message for when they cannot be looked up. */
export function wordVerdict(verdict: Verdict, sessions?: Sessions): string {
  const { rule, action, summary, caveat } = verdict;
  const first = `elbowroom: ${action === 'warn' ? 'warning' : 'blocked'} [${rule}]: ${printable(summary)}`;
  return [first, ...rows(verdict, sessions), ...(caveat ? [caveat] : []), ...wayOn(verdict)].join('\n');
}
