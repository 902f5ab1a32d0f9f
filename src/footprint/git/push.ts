// Judged by the remote-tracking refs, without the network. `pre-push` sees what the remote really has.
import { isKnown } from '../../git/arguments.ts';
import { listRefs } from '../../git/branches.ts';
import { listCommits } from '../../git/commits.ts';
import type { CommitRef } from '../../model/footprint.ts';
import { unkeptCommits } from '../dropped-commits.ts';
import type { Call, Subcommand } from './call.ts';
import { tipOf } from './revisions.ts';

const shortName = (ref: string): string => ref.replace(/^refs\/heads\//, '');

function defaultRemote({ given, settings, projection }: Call): string {
  const { branch } = projection.head;
  const keys = [`branch.${branch}.pushRemote`, 'remote.pushDefault', `branch.${branch}.remote`];
  return given.value('repo') ?? keys.map((key) => settings.get(key)).find(Boolean) ?? 'origin';
}

function defaultRefspecs({ given, settings, projection, worktree }: Call, remoteBranches: string[]): string[] {
  if (given.has('all', 'branches', 'mirror')) {
    const local = [...listRefs(worktree, ['refs/heads']).keys()].map(shortName);
    const gone = given.has('mirror') ? remoteBranches.filter((name) => name !== 'HEAD' && !local.includes(name)) : [];
    return [...local, ...gone.map((name) => `:${name}`)];
  }
  if (given.has('tags')) return [];
  const followsUpstream = /^(upstream|tracking)$/.test(settings.get('push.default') ?? '');
  const upstream = followsUpstream ? settings.get(`branch.${projection.head.branch}.merge`) : undefined;
  return [upstream ? `HEAD:${upstream}` : 'HEAD'];
}

function dropsOf(call: Call): CommitRef[] {
  const { given, worktree, projection, refs } = call;
  const isForced = given.has('force', 'force-with-lease', 'mirror');
  const mayDrop = isForced || given.has('delete') || given.operands.some((word) => /^[+:]/.test(word));
  if (!mayDrop || refs.pushed || !given.operands.every(isKnown)) return [];
  const [remote = defaultRemote(call), ...named] = given.operands;
  const prefix = `refs/remotes/${remote}/`;
  const tracking = listRefs(worktree, [prefix]);
  const remoteBranches = [...tracking.keys()].map((ref) => ref.slice(prefix.length));
  return (named.length > 0 ? named : defaultRefspecs(call, remoteBranches)).flatMap((refspec) => {
    const [source = '', target = source] = refspec.replace(/^\+/, '').split(':');
    const ref = prefix + (target === 'HEAD' || target === '@' ? projection.head.branch : shortName(target));
    const old = tracking.get(ref);
    if (!old) return [];
    if (given.has('delete') || !source) return refs.spread ? [] : unkeptCommits(worktree, [old], ref);
    const tip = isForced || refspec.startsWith('+') ? tipOf(call, source) : undefined;
    return tip?.base && tip.fresh !== Infinity ? listCommits(worktree, [old, `^${tip.base}`]) : [];
  });
}

export const push: Subcommand = {
  options: `f|force force-with-lease=? force-if-includes d|delete n|dry-run all branches mirror tags repo= o|push-option=
    receive-pack= exec= recurse-submodules=`,
  footprint(call) {
    if (call.given.has('dry-run')) return undefined;
    const commits = dropsOf(call);
    call.refs.pushed = true;
    return { drops: { how: 'push', commits } };
  },
};
