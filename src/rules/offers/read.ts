// The offer for a write over lines that the writer has not seen.
import type { Change } from '../../model/change.ts';
import type { CommandOffer } from '../../model/finding.ts';
import { shellCommand } from '../../model/text.ts';
import type { Facts } from '../rule.ts';

/** Agents cut longer output short, and what is cut has not been seen. */
const LARGEST_SHOWN_WHOLE = 8000;
const CONTEXT_LINES = 3;

function showLines(path: string, changes: Change[]): string {
  const ranges: [number, number][] = [];
  for (const line of changes.map((change) => change.line).sort((a, b) => a - b)) {
    const last = ranges.at(-1);
    if (last && line - CONTEXT_LINES <= last[1] + 1) last[1] = line + CONTEXT_LINES;
    else ranges.push([Math.max(1, line - CONTEXT_LINES), line + CONTEXT_LINES]);
  }
  return shellCommand(['sed', '-n', ranges.map(([from, to]) => `${from},${to}p`).join(';'), path]);
}

export function readFirst({ forOffers }: Facts, unseen: Change[]): CommandOffer {
  const paths = [...new Set(unseen.map(({ path }) => path))];
  const changesIn = (path: string): Change[] => unseen.filter((change) => change.path === path);
  const isWhole = (path: string): boolean =>
    forOffers.sizeOf(path) <= LARGEST_SHOWN_WHOLE || changesIn(path).some(({ kind }) => kind === 'file');
  const whole = paths.filter(isWhole);
  const excerpts = paths.filter((path) => !isWhole(path)).map((path) => showLines(path, changesIn(path)));
  return {
    kind: 'read',
    commands: [[...(whole.length > 0 ? [shellCommand(['cat', ...whole])] : []), ...excerpts].join(' && ')],
  };
}
