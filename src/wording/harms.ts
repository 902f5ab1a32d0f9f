// The sentence in a verdict's first line.
import type { Harm } from '../model/finding.ts';

const UNFINISHED = 'work that another session has not finished.';

const DROPPERS = { amend: 'amend', reset: 'reset', rebase: 'rebase', branch: 'branch move', push: 'forced push' };

const SENTENCES = {
  'removes-worktree': 'this removes a worktree that another session works in.',
  'resets-branch': 'this resets a branch that another session has checked out in its own worktree.',
  'removes-lock': 'git is running here, and this index.lock is in use.',
  'takes-stash': "this takes another session's stash entry.",
  'deletes-stash': "this deletes another session's stash entry.",
  'commits-stale': "this commit undoes another session's commit, because your index or files are older than HEAD.",
  'commits-old-version': "this commit undoes another session's commit, with a file taken whole from an older version.",
  stages: `this stages ${UNFINISHED}`,
  commits: `this commit takes ${UNFINISHED}`,
  destroys: `this destroys ${UNFINISHED}`,
  'takes-off-disk': `this takes off the disk ${UNFINISHED}`,
  'overwrites-unseen': 'this write drops lines that another session wrote, and that you have not read.',
  'writes-claimed': 'another session has claimed this path.',
  'destroys-unowned': "this destroys changes that are not yours. They may be your user's.",
  'destroys-unseen': "this destroys a person's uncommitted work, which you have not read.",
  'destroys-ancestors': 'this destroys work of the session that started you.',
  'removes-checkout': 'this removes the checkout itself. Its snapshots go with it, so nothing here can be restored.',
  'uses-unowned-stash': "this removes a stash entry that you did not make. It may be your user's.",
};

export function wordHarm(harm: Harm): string {
  switch (harm.kind) {
    case 'joins-operation':
      return `another session is in the middle of a ${harm.operation} here.`;
    case 'drops-commit':
      return `this ${DROPPERS[harm.by]} drops a commit that another session made.`;
    case 'moves-checkout':
      return `this moves the checkout to ${harm.to} under another session.`;
    default:
      return SENTENCES[harm.kind];
  }
}
