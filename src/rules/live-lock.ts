import { shellCommand } from '../model/text.ts';
import type { Rule } from './rule.ts';

const WAIT = 'for i in $(seq 60); do [ -e "$0" ] || exit 0; sleep 1; done; exit 1';

/** The deletion of `index.lock` while git runs, which can leave a commit with an empty tree. */
export const liveLock: Rule = ({ footprint: { removesLock }, lockHolders, peersAmong }) => {
  if (!removesLock || lockHolders().length === 0) return undefined;
  return {
    summary: 'git is running here, and this index.lock is in use.',
    atStake: lockHolders().map(({ pid, sessions }) => ({
      what: pid ? `index.lock, git process ${pid}` : 'index.lock',
      owners: peersAmong(sessions),
    })),
    next: { advice: 'Wait until git has finished:', commands: [shellCommand(['sh', '-c', WAIT, removesLock])] },
    destroys: true,
  };
};
