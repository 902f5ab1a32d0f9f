// A commit's message, from the flags through the hooks and the editor, in the order that `git commit` has.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { replaceFile } from '../../files/write.ts';
import { readText } from '../../platform/disk.ts';
import { requireCommit } from '../git/branch.ts';
import type { UserGit } from '../git/user-git.ts';
import { Refusal } from '../refusal.ts';
import { describeCommit, type Described } from './commit-object.ts';
import type { CommitOptions } from './options.ts';

export function runHook(git: UserGit, hook: string, ...args: string[]): void {
  if (!git.runHook(hook, ...args)) throw new Refusal({ kind: 'hook', hook });
}

function fixupMessage(git: UserGit, fixup: string, message: string | undefined): string {
  const [, replaces, revision = fixup] = /^(amend|reword):(.*)$/s.exec(fixup) ?? [];
  const target = describeCommit(git, requireCommit(git, revision));
  return replaces
    ? `amend! ${target.subject}\n\n${message ?? target.message}`
    : `fixup! ${target.subject}\n\n${message ?? ''}`;
}

/** @param source the commit that is amended, or whose message is reused */
export function draftMessage(git: UserGit, options: CommitOptions, source?: Described): string {
  const { message, fixup, signoff, trailers = [] } = options;
  const given = fixup === undefined ? (message ?? source?.message ?? '') : fixupMessage(git, fixup, message);
  const text = `${git.run(['stripspace'], given)}\n`;
  const signer = signoff ? git.run(['var', 'GIT_COMMITTER_IDENT']).replace(/>[^>]*$/, '>') : undefined;
  const all = [...(signer ? [`Signed-off-by: ${signer}`] : []), ...trailers];
  if (all.length === 0) return text;
  return `${git.run(['interpret-trailers', '--no-divider', ...all.map((trailer) => `--trailer=${trailer}`)], text)}\n`;
}

/** The file stays where it is, so that what was typed outlasts a hook that rejects it. */
function edit(git: UserGit, text: string): string {
  const file = join(git.worktree.stateDir, 'COMMIT_EDITMSG');
  replaceFile(file, text);
  const editor = git.run(['var', 'GIT_EDITOR']);
  const options = { cwd: git.worktree.root, env: git.env, stdio: 'inherit' as const };
  const { status } = spawnSync('sh', ['-c', `${editor} "$@"`, editor, file], options);
  return status === 0 ? `${git.run(['stripspace', '--strip-comments'], readText(file) ?? '')}\n` : '';
}

export class Message {
  /** Kept, so that starting over does not ask again. */
  private typed?: string;

  constructor(private readonly options: CommitOptions) {}

  finish(git: UserGit, draft: string, source?: Described): string {
    const { message, fixup, reuseMessage, verify = true } = this.options;
    const isGiven = message !== undefined || fixup !== undefined;
    const file = git.newPath('COMMIT_EDITMSG');
    replaceFile(file, this.typed ?? draft);
    if (this.typed === undefined) {
      runHook(git, 'prepare-commit-msg', file, ...(isGiven ? ['message'] : source ? ['commit', source.hash] : []));
      if (this.options.edit && !isGiven && !reuseMessage)
        replaceFile(file, (this.typed = edit(git, readText(file) ?? '')));
    }
    if (verify) runHook(git, 'commit-msg', file);
    const written = readText(file) ?? '';
    const text = written === draft ? draft : git.run(['stripspace'], written);
    if (!text.replace(/^Signed-off-by: .*$/gm, '').trim()) throw new Refusal({ kind: 'empty-message' });
    return text;
  }
}
