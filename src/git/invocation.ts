import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { GitIntent } from '../model/intent.ts';
import type { Worktree } from '../model/worktree.ts';
import { isWithin, realPath } from '../platform/paths.ts';
import { autocorrect } from './autocorrect.ts';
import { type CommandLine, commandLineOf, takeGlobalOptions } from './global-options.ts';
import { repositoryAt, repositoryOf, worktreeOf, worktreesOf } from './locate.ts';
import { Settings } from './settings.ts';

export interface Invocation {
  worktree: Worktree;
  /** Where its pathspecs start. */
  cwd: string;
  subcommand: string;
  /** Those that cannot be known end in `UNKNOWN_MARK`. */
  args: string[];
  /** The variables that are safe to hand to git: a private index, and how to read pathspecs. */
  env: Record<string, string>;
  settings: Settings;
  /** What would edit the list of an interactive rebase. Never run. */
  sequenceEditor?: string;
  /** The text of a `!` alias, which a shell runs at the worktree's root with `args` after it. */
  shell?: string;
}

/** An alias cannot shadow these, so no lookup is needed. A built-in that is missing here only costs the lookup. */
const BUILT_IN = new Set(
  `add am apply bisect blame branch cat-file check-ignore checkout checkout-index cherry-pick clean clone commit config
  describe diff fetch for-each-ref format-patch gc grep help init log ls-files ls-remote ls-tree merge merge-base mv pull
  push read-tree rebase reflog remote reset restore rev-list rev-parse revert rm shortlog show show-ref stage stash status
  submodule switch symbolic-ref tag update-index update-ref version worktree`.split(/\s+/),
);

/** These also run in a bare repository, where any of its worktrees can answer for them. */
const NEED_NO_WORKTREE = new Set(['branch', 'worktree']);

function locate({ cwd, env, words }: CommandLine): Worktree | undefined {
  const root = env.GIT_WORK_TREE ? realPath(cwd, env.GIT_WORK_TREE) : undefined;
  if (env.GIT_DIR) {
    const gitDir = realPath(cwd, env.GIT_DIR);
    // Without a named worktree, git takes the current folder for its top.
    if (existsSync(join(gitDir, 'HEAD'))) return { ...repositoryAt(gitDir), gitDir, root: root ?? cwd };
    const linked = gitDir.endsWith('/.git') && existsSync(gitDir) ? worktreeOf(gitDir) : undefined;
    return linked && { ...linked, root: root ?? cwd };
  }
  const worktree = worktreeOf(cwd);
  if (worktree) return { ...worktree, root: root ?? worktree.root };
  const bare = NEED_NO_WORKTREE.has(words[0] ?? '') ? repositoryOf(cwd) : undefined;
  return bare && worktreesOf(bare)[0];
}

function safeEnvironment({ root, gitDir }: Worktree, env: Record<string, string>): Record<string, string> {
  const safe = Object.fromEntries(Object.entries(env).filter(([name]) => /^GIT_[A-Z]+_PATHSPECS$/.test(name)));
  const index = env.GIT_INDEX_FILE && realPath(root, env.GIT_INDEX_FILE);
  return index && index !== join(gitDir, 'index') ? { ...safe, GIT_INDEX_FILE: index } : safe;
}

/** Git splits an alias at white space, honouring quotes and backslashes, and expands nothing. */
const splitAlias = (text: string): string[] =>
  (text.match(/(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\])+/gs) ?? []).map((word) =>
    word.replace(/'([^']*)'|\\(.)|"((?:\\.|[^"\\])*)"/gs, (_, single?: string, escaped?: string, double?: string) =>
      double === undefined ? (single ?? escaped ?? '') : double.replace(/\\(.)/gs, '$1'),
    ),
  );

/** What a git command line really runs, and where. Undefined outside repositories, and where that cannot be told. */
export function resolveInvocation(intent: GitIntent): Invocation | undefined {
  let line = commandLineOf(intent);
  const worktree = line && locate(line);
  if (!line || !worktree || !existsSync(worktree.root)) return undefined;
  const settings = new Settings(worktree, line.overrides);
  const expanded = new Set<string>();
  while (line) {
    const [subcommand = '', ...args]: string[] = line.words;
    if (expanded.has(subcommand)) return undefined;
    expanded.add(subcommand);
    settings.overrides = line.overrides;
    const alias = BUILT_IN.has(subcommand)
      ? undefined
      : (settings.get(`alias.${subcommand}`) ?? autocorrect(worktree, settings, subcommand));
    if (alias === undefined || alias.startsWith('!')) {
      const cwd = isWithin(worktree.root, line.cwd) || NEED_NO_WORKTREE.has(subcommand) ? line.cwd : worktree.root;
      const env = safeEnvironment(worktree, line.env);
      const sequenceEditor = line.env.GIT_SEQUENCE_EDITOR;
      return { worktree, cwd, subcommand, args, env, settings, sequenceEditor, shell: alias?.slice(1) };
    }
    line = takeGlobalOptions({ ...line, words: [...splitAlias(alias), ...args] });
  }
  return undefined;
}
