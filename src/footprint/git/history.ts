import { listCommits } from '../../git/commits.ts';
import { versionOf } from '../pending-file.ts';
import { UNKNOWN_TIP } from '../projection.ts';
import type { Subcommand } from './call.ts';
import { tipOf } from './revisions.ts';

/** `git history` drops or rewrites one commit. Those above it are replayed, so they are not lost. */
export const history: Subcommand = {
  options: 'n|dry-run update-refs= empty= reedit-message',
  footprint(call) {
    const { given, projection, refs, worktree } = call;
    const [verb = '', revision] = given.operands;
    const tip = revision && /^(drop|fixup|reword|split)$/.test(verb) && !given.has('dry-run') && tipOf(call, revision);
    if (!tip) return undefined;
    const commits = tip.base && tip.fresh === 0 ? listCommits(worktree, [`${tip.base}^!`]) : [];
    const staged = verb === 'fixup' ? projection.files.filter((file) => file.index !== file.head) : [];
    const files = staged.map((file) => versionOf(file, file.index));
    for (const file of staged) file.head = file.index;
    projection.head.tip = UNKNOWN_TIP;
    refs.spread = true;
    return { drops: { how: verb === 'drop' ? 'rebase' : 'amend', commits }, takes: { how: 'commit', files } };
  },
};
