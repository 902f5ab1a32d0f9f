import { type Audience, linesText, type Verb, waitingIn, wordEntangled } from '../wording/work-reports.ts';
import type { Outcome } from '../work/draft.ts';
import type { Remainder } from '../work/remainder.ts';

/** What an own-work command answers, on the command line or as a tool. */
export interface Report {
  json: object;
  /** What it did. Bytes are printed as they are. */
  output: string[] | Buffer;
  /** For standard error. */
  notes: string[];
  failed: boolean;
}

export function jsonOf({ root }: Audience, outcome: Outcome): object {
  const rowOf = (row: Remainder): object => ({ path: row.path, owners: row.owners, lines: linesText(root, row) });
  const leftOut = outcome.remainder.filter(({ why }) => why !== 'waiting');
  return { files: outcome.files, leftOut: leftOut.map(rowOf), waiting: waitingIn(outcome).map(rowOf) };
}

/** A command fails if all that it was after has to wait. */
export function reportOf(audience: Audience, outcome: Outcome, verb: Verb, output: string[]): Report {
  const json = jsonOf(audience, outcome);
  const onlyWaits = outcome.files.length === 0 && waitingIn(outcome).length > 0;
  if (onlyWaits) return { json, output: [], notes: wordEntangled(audience, outcome, verb), failed: true };
  return { json, output, notes: [], failed: false };
}
