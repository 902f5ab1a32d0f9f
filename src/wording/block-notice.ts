// What others than the caller are told of a block: evidence, and no prompts, titles or file contents.
import type { Footprint } from '../model/footprint.ts';
import type { SessionId } from '../model/session.ts';
import { clip, printable, shellCommand } from '../model/text.ts';
import type { Verdict } from '../model/verdict.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { firstFew, sessionName } from './names.ts';

/** The git commands, or the kind of write. A shell command's full text may hold file contents. */
function commandOf(footprints: Footprint[]): string {
  const commands = footprints.flatMap(({ intent }) =>
    intent.kind === 'git' ? shellCommand(['git', ...intent.args]) : [],
  );
  return commands.length > 0 ? `\`${clip(commands.join('; '), 160)}\`` : 'a file write or removal';
}

/** For the board and the channel. */
export function wordBlockNotice(
  sessions: Sessions,
  verdict: Verdict,
  callers: SessionId[],
  footprints: Footprint[],
): string {
  const names = (ids: SessionId[]): string[] => ids.map((id) => sessionName(sessions, id));
  const who = names(callers).join(' or ') || 'a caller';
  const stakes = verdict.atStake.map(
    ({ what, owners }) => `${printable(what)} (${names(owners).join(', ') || 'unowned'})`,
  );
  return `elbowroom blocked [${verdict.rule}] ${printable(commandOf(footprints))} by ${who}. At stake: ${firstFew(stakes).join(', ')}.`;
}

/** For the person's `notify` program. */
export const wordBlockForPerson = (
  sessions: Sessions,
  verdict: Verdict,
  callers: SessionId[],
  footprints: Footprint[],
  root: string,
): string =>
  `${wordBlockNotice(sessions, verdict, callers, footprints)}\nIn ${printable(root)}. To let it through: elbowroom allow ${verdict.id}`;
