// Puts each removed line just before its replacement. A line that a later edit inserted between the two would
// otherwise change sides when the replacement is left out.
import type { Mark, Strand, Weave } from '../../model/weave.ts';

const removerOf = ({ mark, removed, replacedBy }: Strand): Mark | undefined => (removed ? mark : replacedBy);
const adderOf = (strand?: Strand): Mark | undefined => (strand?.removed ? undefined : strand?.mark);
const idOf = ({ edit, at }: Mark): string | number => edit ?? at;

/** Where the first line is that the removing edit added, if only later edits' lines come before it. */
function replacementAfter(strands: Strand[], index: number, remover: Mark): number | undefined {
  let earliest = Infinity;
  for (let next = index + 1, adder; (adder = adderOf(strands[next])); next++) {
    if (idOf(adder) === idOf(remover)) return adder.at <= earliest ? next : undefined;
    earliest = Math.min(earliest, adder.at);
  }
  return undefined;
}

export function arrange(history: Weave): Weave {
  const strands = [...history];
  for (let index = history.length - 1, strand; (strand = history[index]); index--) {
    const remover = removerOf(strand);
    const end = remover && replacementAfter(strands, index, remover);
    if (end) strands.copyWithin(index, index + 1, end)[end - 1] = strand;
  }
  return strands;
}
