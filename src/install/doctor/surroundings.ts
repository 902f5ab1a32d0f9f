// What keeps working gates from doing their job: logs that they cannot read, errors, and bulk.
import { join, relative } from 'node:path';
import { AGENT_NAMES } from '../../agents/index.ts';
import { loadConfigOrDefaults } from '../../config/load.ts';
import { readStatus } from '../../git/status.ts';
import { recentFailures } from '../../journal/failures.ts';
import { ago, plural, shellCommand } from '../../model/text.ts';
import type { Repository, Worktree } from '../../model/worktree.ts';
import { logProblems } from '../../sessions/log-problems.ts';
import type { Finding } from './finding.ts';

/** Every gate reads the logs, so this holds for agents without hooks too. */
export function checkLogs(worktree?: Worktree): Finding[] {
  return logProblems(loadConfigOrDefaults(AGENT_NAMES, worktree).config).map(({ agent, path, problem, cause }) => {
    const [what, mend] =
      problem === 'unreadable'
        ? [`${path} cannot be read (${cause})`, 'make it readable, or name the right place under logRoots']
        : [`${path} is in a format that elbowroom does not know`, 'upgrade elbowroom'];
    return { ok: false, part: agent, what: `${what}, so the work in it is not guarded`, mend };
  });
}

/** No fault, since nothing can be mended afterwards. */
export function checkFailures(repository: Repository): Finding[] {
  const failures = recentFailures(repository);
  const last = failures.at(-1);
  if (!last) return [];
  const count = `${plural(failures.length, 'command')} went through unchecked in the last day`;
  const what = `${count}; the last ${ago(last.at)} in ${last.gate}: ${last.reason}`;
  return [
    { ok: true, part: 'failed-open', what, mend: '`elbowroom log` lists them; if they go on, report the reason' },
  ];
}

/** No fault: the gates pass over such a folder, but git reads it for each of them. */
export function checkBulk(worktree: Worktree): Finding[] {
  return readStatus(worktree).bulk.map((folder) => {
    const pattern = `/${relative(worktree.root, folder).replace(/[\\*?[]/g, '\\$&')}/`;
    const mend = `${shellCommand(['printf', '\\n%s\\n', pattern])} >> ${shellCommand([join(worktree.root, '.gitignore')])}`;
    return {
      ok: true,
      part: 'bulk',
      what: `${folder} holds over a thousand untracked files, which are not saved; ignore it`,
      mend,
    };
  });
}
