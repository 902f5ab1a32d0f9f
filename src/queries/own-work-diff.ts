import { wordWaiting } from '../wording/work-reports.ts';
import { type DiffOptions, diffOwnWork } from '../work/diff.ts';
import { OwnWorkJob, type OwnWorkRequest } from './own-work-job.ts';
import { jsonOf, type Report } from './own-work-report.ts';

export async function reportDiff(request: OwnWorkRequest, options: DiffOptions): Promise<Report> {
  const job = new OwnWorkJob('diff', request);
  const diff = await job.run(() => diffOwnWork(job, options));
  const json = { ...jsonOf(job.audience, diff), [options.stat ? 'stat' : 'patch']: diff.output.toString() };
  return { json, output: diff.output, notes: wordWaiting(job.audience, diff), failed: false };
}
