// What other programs call a session. Only `peers` asks them; no gate does.
import { findComsPeers } from '../../agents/coms.ts';
import type { SessionId } from '../../model/session.ts';
import type { Sessions } from '../../sessions/sessions.ts';
import { type AoeInstance, findAoeInstances } from './aoe.ts';
import { findHerdrPanes, type HerdrPane } from './herdr.ts';

export interface Listings {
  coms?: { name: string };
  aoe?: AoeInstance;
  herdr?: HerdrPane;
}

/** Asks all registries at once. One that is missing, slow or broken adds nothing. */
export async function askRegistries(sessions: Sessions): Promise<(id: SessionId) => Listings> {
  const live = sessions.all.filter(({ status }) => status !== 'ended');
  // A sub-agent has no terminal of its own.
  const launched = live.filter(({ parent }) => !parent);
  const [coms, aoe, herdr] = await Promise.all([
    findComsPeers(live),
    findAoeInstances(launched),
    findHerdrPanes(launched),
  ]);
  return (id) => {
    const peer = coms.get(id);
    return { coms: peer && !peer.hidden ? { name: peer.name } : undefined, aoe: aoe.get(id), herdr: herdr.get(id) };
  };
}
