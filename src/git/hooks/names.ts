/** The hook that sees every commit, whichever others run. Without it, git's hooks guard nothing. */
export const LAST_WORD = 'reference-transaction';

const ON_EVERY_GIT = ['pre-commit', 'pre-rebase', 'post-rewrite', LAST_WORD];

/** Our hooks where git's configuration can name them, beside those of other tools. */
export const CONFIG_HOOKS = [...ON_EVERY_GIT, 'post-checkout', 'pre-push'];

/** Our hooks where each name has room for one file. */
export const FILE_HOOKS = [...ON_EVERY_GIT, 'post-index-change'];

/** If one of these is taken, Git LFS installs none of the rest, and pushes then leave the large files behind. */
const LFS_HOOKS = ['pre-push', 'post-checkout', 'post-commit', 'post-merge'];

/** Always passed on to the repository's own hook. They fire seldom, so one that is added later works at no real cost. */
export const FORWARDED_HOOKS = [
  'commit-msg',
  'pre-merge-commit',
  'applypatch-msg',
  'pre-applypatch',
  'post-applypatch',
  'pre-auto-gc',
  'pre-receive',
  'update',
  'post-receive',
  'post-update',
  'sendemail-validate',
];

/** Passed on only once the repository has one: LFS wants them, they fire often, or git acts differently if they exist. */
export const ON_DEMAND_HOOKS = [
  ...LFS_HOOKS,
  'prepare-commit-msg',
  'push-to-checkout',
  'proc-receive',
  'p4-changelist',
  'p4-prepare-changelist',
  'p4-post-changelist',
  'p4-pre-submit',
];
