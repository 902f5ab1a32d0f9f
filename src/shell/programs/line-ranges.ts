// Which lines `head`, `tail`, `sed` and `awk` print, where their arguments say so by number.
import type { LineRange } from '../../model/activity.ts';
import { atPositions, filtered, rearranged, unchanged, type Selection } from '../excerpt.ts';

/** `count` is the value of `-n`. */
export function headOrTail(name: string, count: string): Selection {
  const [, sign, digits] = /^([-+]?)(\d+)$/.exec(count) ?? [];
  const lines = Number(digits ?? 0);
  if (lines === 0) return atPositions([]);
  if (name === 'head') return atPositions([{ from: 1, to: sign === '-' ? -lines - 1 : lines }]);
  return atPositions([{ from: sign === '+' ? lines : -lines, to: -1 }]);
}

function printedRange(command: string): LineRange | undefined {
  const match = /^(?:(\d+)(?:\s*,\s*(\+?\d+|\$))?)?\s*p$/.exec(command);
  if (!match) return undefined;
  const [, first, last = first ?? '$'] = match;
  const from = Number(first ?? 1);
  return { from, to: last === '$' ? -1 : Number(last) + (last.startsWith('+') ? from : 0) };
}

export function sedSelection(script: string, isQuiet: boolean): Selection {
  const commands = script.split(/[;\n]/).flatMap((command) => command.trim() || []);
  if (isQuiet) {
    const ranges = commands.filter((command) => !/^\d+q$/.test(command)).map(printedRange);
    return ranges.every((range) => range !== undefined) ? atPositions(ranges) : filtered;
  }
  const [, last] = /^(\d+)q$/.exec(script) ?? [];
  if (last) return headOrTail('head', last);
  return commands.every((command) => command.startsWith('s')) ? unchanged : filtered;
}

export function awkSelection(script: string): Selection {
  const program = script.replace(/\s/g, '');
  const [, condition] = /^([^{]*)(?:\{print(?:f?[^;}]*\$0)?\})?$/.exec(program) ?? [];
  if (condition === '' || condition === '1') return rearranged;
  const [, from = '1', to] = /^(?:NR[>=]=(\d+)(?:&&|,))?NR[<=]=(\d+)$/.exec(condition ?? '') ?? [];
  if (!to) return filtered;
  return atPositions([{ from: Number(condition === `NR==${to}` ? to : from), to: Number(to) }]);
}
