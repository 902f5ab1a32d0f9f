import { isKnown } from '../../git/arguments.ts';
import type { Call, Subcommand } from './call.ts';
import { autostash, isSteering, receiveCommits, steer, STEERING_OPTIONS } from './operation.ts';
import { rebaseOnto } from './rebase.ts';
import { tipOf } from './revisions.ts';

const STRATEGY_OPTIONS = 'strategy= X|strategy-option= S|gpg-sign=? cleanup=';

export const merge: Subcommand = {
  options: `autostash m|message= F|file= into-name= s|${STRATEGY_OPTIONS} ${STEERING_OPTIONS}`,
  footprint: (call) =>
    isSteering(call) ? steer(call) : { discards: autostash(call, 'merge'), joins: receiveCommits(call) },
};

function rebases({ given, settings, projection }: Call): boolean {
  if (given.choice('rebase') !== undefined) return given.has('rebase') && given.value('rebase') !== 'false';
  return settings.isOn(`branch.${projection.head.branch}.rebase`) ?? settings.isOn('pull.rebase') ?? false;
}

export const pull: Subcommand = {
  options: `r|rebase=? autostash dry-run ff ff-only depth= deepen= upload-pack= o|server-option= j|jobs=? s|${STRATEGY_OPTIONS}`,
  footprint(call) {
    const { given, projection } = call;
    if (given.has('dry-run')) return undefined;
    if (!rebases(call)) return { discards: autostash(call, 'merge'), joins: receiveCommits(call) };
    // The last fetch stands in for the remote. If that has moved since, `pre-rebase` sees it.
    const [remote, branch] = given.operands;
    const name = branch === undefined ? '@{upstream}' : remote === '.' ? branch : `${remote}/${branch}`;
    const upstream = given.has('ff-only') || !given.operands.every(isKnown) ? undefined : tipOf(call, name);
    return rebaseOnto(call, { upstream: upstream ?? projection.head.tip });
  },
};

/** Both `cherry-pick` and `revert`. */
export const pick: Subcommand = {
  options: `n commit m|mainline= ${STRATEGY_OPTIONS} ${STEERING_OPTIONS}`,
  footprint(call) {
    const { given } = call;
    if (isSteering(call)) return steer(call);
    const isCountable = given.operands.every((word) => isKnown(word) && !word.includes('..'));
    const commitsNothing = given.has('n') || given.choice('commit') === false;
    return { joins: receiveCommits(call, commitsNothing ? 0 : isCountable ? given.operands.length : Infinity) };
  },
};

export const am: Subcommand = {
  options: `r|resolved show-current-patch=? ${STEERING_OPTIONS}`,
  footprint(call) {
    if (call.given.has('show-current-patch')) return undefined;
    return isSteering(call) ? steer(call) : { joins: receiveCommits(call) };
  },
};
