// What in a repository waits for the person: blocks, losses, and commands that went through unchecked.
import { type RecentLoss, recentLosses } from '../../alerts/lost-versions.ts';
import { type GateFailure, recentFailures } from '../../journal/failures.ts';
import type { SessionId } from '../../model/session.ts';
import { ago, clip, printable } from '../../model/text.ts';
import type { Repository } from '../../model/worktree.ts';
import { shortPath } from '../../platform/paths.ts';
import { waitingBlocks } from '../../queries/waiting-blocks.ts';
import type { Sessions } from '../../sessions/sessions.ts';
import { callerNames, sessionName } from '../../wording/names.ts';
import { colours } from '../output.ts';

export interface Attention {
  /** Newest first, like the two others. */
  blocks: {
    id: string;
    at: number;
    rule: string;
    callers: SessionId[];
    command: string;
    summary: string;
    allow: string;
  }[];
  losses: RecentLoss[];
  failedOpen: GateFailure[];
}

const MOST_SHOWN = 5;

export function attentionIn(repository: Repository, sessions: Sessions): Attention {
  const blocks = waitingBlocks(repository, sessions).map(({ id, at, rule, callers, command, summary }) => {
    return { id, at, rule, callers, command, summary, allow: `elbowroom allow ${id}` };
  });
  return {
    blocks: blocks.reverse(),
    losses: recentLosses(repository),
    failedOpen: recentFailures(repository).reverse(),
  };
}

/** @param entries each is a line, and perhaps a command to paste */
function listSection(title: string, entries: [string, string?][], more?: string): string[] {
  const shown = more ? entries.slice(0, MOST_SHOWN) : entries;
  const lines = shown.flatMap(([line, command]) => [`  ${printable(line)}`, ...(command ? [`    $ ${command}`] : [])]);
  const rest = shown.length < entries.length ? [`  and ${entries.length - shown.length} more: see \`${more}\``] : [];
  return lines.length > 0 ? [[colours.bold(title), ...lines, ...rest].join('\n')] : [];
}

export function describeAttention(sessions: Sessions, root: string | undefined, attention: Attention): string[] {
  const blocks = attention.blocks.map(({ at, callers, rule, command, allow }): [string, string] => [
    `${callerNames(sessions, callers)}, ${ago(at)} [${rule}]: ${clip(command, 100)}`,
    allow,
  ]);
  const losses = attention.losses.map(({ path, at, owners, by, restore }): [string, string] => {
    const whose = owners.map((id) => sessionName(sessions, id)).join(' and ') || 'unowned';
    return [`${shortPath(root, path)} (${whose}), ${ago(at)}${by ? `, by ${sessionName(sessions, by)}` : ''}`, restore];
  });
  const failures = attention.failedOpen.map(({ at, gate, reason, command }): [string] => [
    `${ago(at)}, ${gate}: ${clip(reason, 100)}${command ? ` (${clip(command, 60)})` : ''}`,
  ]);
  return [
    ...listSection('Blocks that wait', blocks),
    ...listSection('Recent losses', losses, 'elbowroom snapshots'),
    ...listSection('Let through unchecked [failed-open]', failures, 'elbowroom log'),
  ];
}
