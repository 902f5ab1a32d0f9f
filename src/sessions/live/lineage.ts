// Links sessions to the session that started them, and to the one that took their place after `/clear`.
import type { ProcessRef, SessionId } from '../../model/session.ts';
import { starterOf } from '../caller/agent-evidence.ts';
import { delegatorOf, isSameProcess } from './liveness.ts';
import type { Member } from './loaded-session.ts';

const hostOf = ({ session, record, known }: Member): ProcessRef | undefined =>
  session.host ?? known.host ?? record?.host;

function starterIdOf(member: Member, members: Member[]): SessionId | undefined {
  const { session, likelyHost, known, record } = member;
  // Who started a process is settled, but a session that is resumed in another process starts anew.
  if (session.status === 'ended' || !likelyHost) return known.starter ?? record?.starter;
  const sign = starterOf(likelyHost.pid);
  if (!sign || sign.id) return sign?.id;
  const hosted = members.filter(
    ({ pids, session: other }) => sign.host && pids.includes(sign.host.pid) && !other.parent,
  );
  return hosted.length === 1 ? hosted[0]?.session.id : known.starter;
}

/** The ended session that was in this one's terminal when the user typed `/clear`. */
function clearedBy(member: Member, ended: Member[]): Member | undefined {
  const clearedAt = member.record?.clearedAt ?? member.ledger.head.summary.clearedAt;
  if (clearedAt === undefined) return undefined;
  const host = hostOf(member);
  const fits = (other: Member): boolean =>
    other !== member &&
    other.agent === member.agent &&
    other.session.lastActiveAt <= clearedAt &&
    (host && hostOf(other)
      ? isSameProcess(host, hostOf(other))
      : other.session.cwd === member.session.cwd && other.session.lastActiveAt >= member.hostedSince);
  return ended.find(fits);
}

/** `members` are sorted with the most recently active first. */
export function link(members: Member[]): void {
  const topLevel = members.filter((member) => !delegatorOf(member));
  const starters = topLevel.map((member) => starterIdOf(member, members));
  for (const [index, member] of topLevel.entries()) {
    const starter = starters[index] === member.session.id ? undefined : starters[index];
    member.session.parent = member.known.starter = starter;
  }

  const ended = topLevel.filter(({ session }) => session.status === 'ended');
  for (const member of topLevel) {
    const { agent, session } = member;
    const isSoleTenant = session.host && agent.hosting([]) === 'one';
    const earlier = isSoleTenant
      ? ended.filter((other) => other.agent === agent && isSameProcess(session.host, hostOf(other)))
      : [];
    for (const other of earlier) other.successor = session.id;
    const cleared = clearedBy(member, ended);
    if (cleared) cleared.successor ??= session.id;
  }
}
