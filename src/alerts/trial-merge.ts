// A real merge of two worktrees as they stand, in a scratch repository that only reads the user's objects.
// It has no configuration, so no merge driver can run.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { makeFolder, replaceFile } from '../files/write.ts';
import { readBlobs } from '../git/objects.ts';
import { fields, git, runGit, tryGit } from '../git/run.ts';
import type { Worktree } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { bytesOfName, nameOfBytes } from '../platform/file-names.ts';
import { type Content, isExecutable, isText, readContent } from '../snapshots/content.ts';

export interface Side {
  worktree: Worktree;
  head: string;
  /** The uncommitted files to take from the disk, relative to the root. */
  uncommitted: string[];
}

/** Git's quoting of a path. */
const quote = (name: string): string => `"${name.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

/** Undoes git's conversion of line ends, or every line would differ from the commit. */
function asCommitted(content: Content, committed: Buffer | undefined): Buffer {
  if (!committed || committed.includes('\r\n') || !isText(content)) return content.bytes;
  return Buffer.from(content.bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
}

/** The side as a commit, in the language of `git fast-import`. */
function commitOf(branch: string, { worktree, head, uncommitted }: Side): Buffer[] {
  const committed = readBlobs(
    worktree,
    uncommitted.map((name) => `${head}:${name}`),
  );
  const files = uncommitted.flatMap((name) => {
    const path = join(worktree.root, name);
    const content = readContent(path, statOf(path));
    if (content.kind === 'absent') return `D ${quote(name)}\n`;
    const mode = content.kind === 'symlink' ? '120000' : isExecutable(content) ? '100755' : '100644';
    const bytes = asCommitted(content, committed.get(`${head}:${name}`));
    return [`M ${mode} inline ${quote(name)}\ndata ${bytes.length}\n`, bytes, '\n'];
  });
  const header = `commit refs/heads/${branch}\ncommitter elbowroom <> now\ndata 0\nfrom ${head}\n`;
  return [header, ...files, '\n'].map((part) => (typeof part === 'string' ? bytesOfName(part) : part));
}

function scratchRepository(root: string, { worktree, head }: Side): Worktree {
  const gitDir = join(root, '.git');
  makeFolder(join(gitDir, 'refs'));
  replaceFile(join(gitDir, 'HEAD'), 'ref: refs/heads/ours\n');
  replaceFile(join(gitDir, 'objects/info/alternates'), `${quote(join(worktree.commonDir, 'objects'))}\n`);
  const sha256 = '[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n';
  if (head.length === 64) replaceFile(join(gitDir, 'config'), sha256);
  return { root, gitDir, commonDir: gitDir, stateDir: root };
}

/** Those whose attributes leave the merge to a driver, which may well succeed where a plain merge does not. */
function mergedByDriver(worktree: Worktree, names: string[]): Set<string> {
  const output = tryGit(worktree, ['check-attr', '-z', '--stdin', 'merge'], { input: `${names.join('\0')}\0` });
  const rows = [...(output ?? '').matchAll(/([^\0]*)\0merge\0([^\0]*)\0/g)];
  return new Set(
    rows.flatMap(([, name = '', value = '']) => (/^(unspecified|set|unset|text|binary)$/.test(value) ? [] : name)),
  );
}

/** The paths in conflict, relative to the roots. */
export function trialMerge(ours: Side, theirs: Side): string[] {
  const folder = mkdtempSync(join(tmpdir(), 'elbowroom-merge-'));
  try {
    const scratch = scratchRepository(folder, ours);
    const env = {
      GIT_CONFIG_GLOBAL: '/dev/null',
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_SHALLOW_FILE: join(ours.worktree.commonDir, 'shallow'),
    };
    const input = Buffer.concat([...commitOf('ours', ours), ...commitOf('theirs', theirs)]);
    git(scratch, ['fast-import', '--quiet', '--date-format=now'], { input, env });
    const merge = ['merge-tree', '--write-tree', '-z', '--name-only', '--no-messages', 'ours', 'theirs'];
    const { status, stdout, stderr } = runGit(scratch, merge, { env });
    if (status > 1) throw new Error(`git merge-tree: ${stderr.trim()}`);
    const names = fields(nameOfBytes(stdout)).slice(1);
    const excused = names.length > 0 ? mergedByDriver(ours.worktree, names) : undefined;
    return names.filter((name) => !excused?.has(name));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
