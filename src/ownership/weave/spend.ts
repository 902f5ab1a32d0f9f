// The usual new HEAD is the old one plus some whole edits. Finding those edits keeps every `}` with its author,
// which a diff of the two texts cannot.
import type { Mark, Strand, Weave } from '../../model/weave.ts';
import { arrange } from './arrange.ts';
import { unshare } from './replaced.ts';

type EditId = string | number;

/** How many wrong guesses the search may make. */
const MOST_GUESSES = 2000;
const MOST_EDITS = 1000;

const idOf = (mark: Mark | undefined): EditId | undefined => mark && (mark.edit ?? mark.at);
const adderOf = ({ mark, removed }: Strand): EditId | undefined => (removed ? undefined : idOf(mark));
const removerOf = ({ mark, removed, replacedBy }: Strand): EditId | undefined => idOf(removed ? mark : replacedBy);

/** Whether `head` holds each edit. Undefined if no choice of edits gives `head`. */
function editsIn(weave: Weave, head: string[]): Map<EditId | undefined, boolean> | undefined {
  const held = new Map<EditId | undefined, boolean>();
  let guessesLeft = MOST_GUESSES;

  function fits(from: number, line: number): boolean {
    for (let index = from, strand; (strand = weave[index]); index++) {
      const [adder, remover] = [adderOf(strand), removerOf(strand)];
      const open = [adder, remover].find((id) => id !== undefined && !held.has(id));
      if (open !== undefined) {
        if (held.size > MOST_EDITS) return false;
        if ([true, false].some((guess) => guessesLeft > 0 && held.set(open, guess) && fits(index, line))) return true;
        guessesLeft--;
        return !held.delete(open);
      }
      const isThere = held.get(adder) !== false && !held.get(remover);
      if (isThere && strand.text !== head[line++]) return false;
    }
    return line === head.length;
  }
  return fits(0, 0) ? held : undefined;
}

/** The weave without the edits that `head` holds. Undefined if `head` differs in any other way. */
export function spendEdits(weave: Weave, head: string[]): Weave | undefined {
  const arranged = arrange(weave);
  const held = editsIn(arranged, head);
  if (!held) return undefined;
  const freed = new Set(arranged.map((one) => (held.get(adderOf(one)) ? removerOf(one) : undefined)));
  const left = arranged.flatMap((strand): Strand[] => {
    if (held.get(removerOf(strand))) return [];
    if (!held.get(adderOf(strand))) return [strand];
    const { text, replacedBy } = strand;
    return [replacedBy ? { text, mark: replacedBy, removed: true } : { text }];
  });
  const blocks: Strand[][] = [[]];
  for (const strand of left) {
    if (strand.mark) blocks.at(-1)?.push(strand);
    else blocks.push([strand], []);
  }
  const isFreed = ({ mark }: Strand): boolean => mark !== undefined && freed.has(idOf(mark));
  return blocks.flatMap((block) => (block.some(isFreed) ? unshare(block) : block));
}
