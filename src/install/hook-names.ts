/** The git hooks in which a gate runs. */
export const GATED_HOOKS = [
  'pre-commit',
  'post-checkout',
  'post-rewrite',
  'pre-rebase',
  'pre-push',
  'reference-transaction',
];

/** Only passed on to the repository's own hook. They fire seldom, so a hook that is added later works at no real cost. */
export const FORWARDED_HOOKS = [
  'commit-msg',
  'pre-merge-commit',
  'post-merge',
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

/** Passed on only once the repository has one: they fire often, or git acts differently if they merely exist. */
export const ON_DEMAND_HOOKS = [
  'prepare-commit-msg',
  'post-commit',
  'post-index-change',
  'push-to-checkout',
  'proc-receive',
  'p4-changelist',
  'p4-prepare-changelist',
  'p4-post-changelist',
  'p4-pre-submit',
];
