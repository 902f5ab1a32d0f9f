import type { Session } from '../model/session.ts';
import { plural } from '../model/text.ts';
import { card, type Colours, deedRows, listingRows, stepRows } from './card.ts';
import { askRegistries, type Listings } from './registries/listings.ts';
import type { Viewer } from './viewer.ts';

const DEEDS_PER_PEER = 5;

export const DETAIL_DEFAULTS = { limit: 30, steps: 24 };

export interface Peer {
  session: Session;
  listings: Listings;
}

/** The sessions within reach, the caller among them: live ones first, then the most recently active. */
export async function listPeers(viewer: Viewer, { ended }: { ended: boolean }): Promise<Peer[]> {
  const hasEnded = ({ status }: Session): number => Number(status === 'ended');
  const listed = viewer.sessions.all
    .filter((session) => (ended || !hasEnded(session)) && viewer.reaches(session))
    .sort((a, b) => hasEnded(a) - hasEnded(b) || b.lastActiveAt - a.lastActiveAt);
  if (listed.length === 0) return [];
  const listingsOf = await askRegistries(viewer.sessions);
  return listed.map((session) => ({ session, listings: listingsOf(session.id) }));
}

export function describePeers(viewer: Viewer, peers: Peer[], colours: Colours): string {
  if (peers.length === 0) return 'No sessions.';
  const cardOf = ({ session, listings }: Peer): string =>
    card(viewer, session, [...listingRows(listings), ...deedRows(viewer, session, DEEDS_PER_PEER)], colours);
  return peers.map(cardOf).join('\n\n');
}

export function describeSession(
  viewer: Viewer,
  session: Session,
  colours: Colours,
  { limit, steps } = DETAIL_DEFAULTS,
): string {
  return card(viewer, session, [...deedRows(viewer, session, limit), ...stepRows(viewer, session, steps)], colours);
}

export function describeCaller(viewer: Viewer, colours: Colours): string {
  const { me, caller, isPerson } = viewer;
  if (me) return card(viewer, me, [], colours);
  if (isPerson) return 'You are a person: nothing shows that an agent is running this command.';
  if (caller.kind === 'person') return 'The calling session could not be identified, so your notes are anonymous.';
  const { agent, candidates } = caller;
  const among =
    candidates.length > 0 ? ` It could be ${plural(candidates.length, 'session')}: ${candidates.join(', ')}.` : '';
  return `A ${agent} session is calling, but which one could not be told, so your notes are anonymous.${among}`;
}
