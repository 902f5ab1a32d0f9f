import { z } from 'zod';
import { Failure } from '../model/failure.ts';
import { realPath } from '../platform/paths.ts';
import { reportCommit } from '../queries/own-work-commit.ts';
import { reportDiff } from '../queries/own-work-diff.ts';
import type { OwnWorkRequest } from '../queries/own-work-job.ts';
import type { Report } from '../queries/own-work-report.ts';
import type { Viewer } from '../queries/viewer.ts';
import { defineTool, type Tool } from './tool.ts';

const where = {
  paths: z.array(z.string().min(1)).optional().describe('Only the changes in these files or folders.'),
  cwd: z.string().optional().describe("A folder in the worktree, if that is not your session's folder."),
};

function requestOf(viewer: Viewer, { paths, cwd = '.' }: { paths?: string[]; cwd?: string }): OwnWorkRequest {
  const folder = realPath(viewer.cwd, cwd);
  if (viewer.isElsewhere(folder)) throw new Failure('usage', `${folder} is in another repository than your session.`);
  return { cwd: folder, paths, caller: viewer.caller, isTool: true };
}

function textOf({ output, notes, failed }: Report): string {
  const lines = [...(Array.isArray(output) ? output : [output.toString()]), ...notes].filter(Boolean);
  const [first = '', ...rest] = lines.flatMap((text) => text.split('\n'));
  if (failed) throw new Failure('failed', first.replace(/^elbowroom: (error: )?/, ''), rest);
  return lines.join('\n');
}

const diff = defineTool({
  name: 'diff',
  description: "Shows your own uncommitted lines as a patch, new files included, without other sessions' lines.",
  readOnly: true,
  input: {
    ...where,
    session: z.string().optional().describe("Another session's id, or a prefix of it, to see its lines instead."),
    stat: z.boolean().optional().describe('Only how many lines changed in each file.'),
  },
  async run(viewer, { session, stat, ...place }) {
    return textOf(await reportDiff({ ...requestOf(viewer, place), session }, { stat })) || 'No changes.';
  },
});

const commit = defineTool({
  name: 'commit',
  description: "Commits every uncommitted change except other sessions' lines, whatever is staged. Runs the git hooks.",
  input: {
    message: z.string().regex(/\S/).describe('The commit message.'),
    ...where,
    branch: z.string().optional().describe('Commit onto this branch, made from HEAD if need be. HEAD stays.'),
    amend: z.boolean().optional().describe("Replace the last commit, unless it is another session's."),
    signoff: z.boolean().optional().describe('Add a Signed-off-by line.'),
    dryRun: z.boolean().optional().describe('Only say what would be committed and left out.'),
  },
  async run(viewer, { paths, cwd, dryRun, ...options }) {
    const printed: string[] = [];
    const onHookOutput = (text: string): void => void printed.push(...text.split('\n').filter(Boolean));
    try {
      const report = await reportCommit({ ...requestOf(viewer, { paths, cwd }), dryRun, onHookOutput }, options);
      return [...printed, textOf(report)].join('\n');
    } catch (error) {
      throw error instanceof Failure ? new Failure(error.kind, error.message, [...error.hints, ...printed]) : error;
    }
  },
});

export const OWN_WORK_TOOLS: Tool[] = [diff, commit];
