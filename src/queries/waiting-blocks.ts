// The refusals that a person could still lift.
import { listPasses, PASS_LIFETIME } from '../journal/passes.ts';
import { blockId, listVerdicts, type PastVerdict } from '../journal/verdicts.ts';
import type { Repository } from '../model/worktree.ts';
import type { Sessions } from '../sessions/sessions.ts';

export interface Block extends PastVerdict {
  id: string;
  repository: Repository;
  /** Why it waits no longer. */
  settled?: 'allowed' | 'offer-taken' | 'ended' | 'expired';
}

/** Agents often reword a message or a path, so one of our own commands is known by its name. Asking a peer settles nothing. */
function isOffer(text: string, offered: string): boolean {
  const name = /(?:elbowroom|launcher'?) (\w+)/.exec(offered)?.[1];
  return name ? name !== 'send' && new RegExp(`(elbowroom|launcher'?) ${name}\\b`).test(text) : text.includes(offered);
}

function settlementOf(sessions: Sessions, block: Block, later: PastVerdict[]): Block['settled'] {
  const { id, at, callers, rule, command, offered = [], repository } = block;
  if (Date.now() - at > PASS_LIFETIME) return 'expired';
  const isGranted = listPasses(repository, callers).some(
    (pass) => pass.grounds === 'allowed' && pass.at >= at && blockId(pass) === id,
  );
  const wentThrough = later.some(
    (one) =>
      ['allowed', 'warned'].includes(one.outcome) &&
      [one.callers, one.rule, one.command].join() === [callers, rule, command].join(),
  );
  if (isGranted || wentThrough) return 'allowed';
  if (callers.length > 0 && callers.every((caller) => (sessions.get(caller)?.status ?? 'ended') === 'ended'))
    return 'ended';
  const hasRunOffer = sessions
    .commandsBetween(at, Date.now())
    .some(
      (run) =>
        callers.includes(run.session) && run.at > at && !run.failed && offered.some((one) => isOffer(run.text, one)),
    );
  return hasRunOffer ? 'offer-taken' : undefined;
}

/** Oldest first. A block that was repeated is listed once. */
export function listBlocks(repository: Repository, sessions: Sessions): Block[] {
  const verdicts = listVerdicts(repository);
  const lastOfEach = new Map<string, number>();
  verdicts.forEach((verdict, index) => {
    if (verdict.outcome === 'blocked' || verdict.outcome === 'confirm') lastOfEach.set(blockId(verdict), index);
  });
  return [...lastOfEach]
    .sort(([, a], [, b]) => a - b)
    .map(([id, index]) => {
      const block = { ...(verdicts[index] as PastVerdict), id, repository };
      const isOld = Date.now() - block.at > PASS_LIFETIME;
      return { ...block, settled: settlementOf(sessions, block, isOld ? [] : verdicts.slice(index + 1)) };
    });
}

export const waitingBlocks = (repository: Repository, sessions: Sessions): Block[] =>
  listBlocks(repository, sessions).filter(({ settled }) => !settled);
