import { shellCommand } from '../model/text.ts';
import type { Rule } from './rule.ts';

const WAIT = 'for i in $(seq 60); do [ -e "$0" ] || exit 0; sleep 1; done; exit 1';

/** The deletion of `index.lock` while git runs, which can leave a commit with an empty tree. */
export const liveLock: Rule = ({ footprint: { removesLock }, lockHolders, peersAmong }) => {
  if (!removesLock || lockHolders().length === 0) return undefined;
  return {
    harm: { kind: 'removes-lock' },
    atStake: lockHolders().map(({ pid, sessions }) => ({
      what: pid ? `index.lock, git process ${pid}` : 'index.lock',
      owners: peersAmong(sessions),
    })),
    destroys: true,
    offers: () => [{ kind: 'wait', commands: [shellCommand(['sh', '-c', WAIT, removesLock])] }],
  };
};
