// A session's sub-agents keep their logs in a folder beside its own log, and each run of `Workflow` has one below that.
import { flatMap } from '../../model/lists.ts';
import type { LogRef } from '../agent.ts';
import { entriesOf, logsNamed } from '../reading/folders.ts';

export const subagentFolder = (log: string): string => log.replace(/\.jsonl$/, '/subagents');

export function subagentLogs({ path }: LogRef): LogRef[] {
  const folders = [subagentFolder(path), ...entriesOf(`${subagentFolder(path)}/workflows`)];
  return flatMap(folders, (folder) => logsNamed(folder, /^agent-(.+)\.jsonl$/));
}
