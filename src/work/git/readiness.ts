import { operationIn } from '../../git/operation.ts';
import type { Status } from '../../git/status.ts';
import type { Worktree } from '../../model/worktree.ts';
import { Refusal } from '../refusal.ts';

/** A commit or a pull would break into a merge or a rebase that is under way. */
export function requireNoOperation(worktree: Worktree, status?: Status): void {
  const operation = operationIn(worktree);
  if (operation) throw new Refusal({ kind: 'operation', operation: operation.kind });
  const unmerged = status?.files.find((file) => file.unmerged);
  if (unmerged) throw new Refusal({ kind: 'unmerged', path: unmerged.path });
}
