// Builds a version of a file from HEAD's bytes and some of the changes of other versions.
import type { Change } from '../model/change.ts';
import type { Weave } from '../model/weave.ts';
import { isStandIn } from '../ownership/weave/lines.ts';

export interface Source {
  weave: Weave;
  bytes?: Buffer;
  takes(change: Pick<Change, 'owners' | 'line'> & { removed: boolean }): boolean;
}

/** Latin-1 keeps every byte as it is. */
function piecesOf(bytes: Buffer | undefined, texts: string[]): string[] {
  if (!bytes) return [];
  const text = bytes.toString('latin1');
  return isStandIn(texts[0] ?? '') ? [text] : text.split(/(?<=\n)/);
}

/** Undefined where the result is no file at all. Where sources add lines in one place, they keep their order. */
export function compose(headBytes: Buffer | undefined, sources: Source[]): Buffer | undefined {
  const inHead = sources[0]?.weave.filter(({ mark, removed }) => removed || !mark).map(({ text }) => text) ?? [];
  const head: (string | undefined)[] = piecesOf(headBytes, inHead);
  const before: string[][] = [...head, ''].map(() => []);
  for (const { weave, bytes, takes } of sources) {
    const own = piecesOf(
      bytes,
      weave.filter(({ removed }) => !removed).map(({ text }) => text),
    );
    let [headLine, ownLine] = [0, 0];
    for (const { mark, removed = false } of weave) {
      const isTaken = mark && takes({ owners: mark.owners, line: (removed ? headLine : ownLine) + 1, removed });
      if (isTaken && removed) head[headLine] = undefined;
      else if (isTaken) before[headLine]?.push(own[ownLine] ?? '');
      if (removed || !mark) headLine++;
      if (!removed) ownLine++;
    }
  }
  const pieces = before.flatMap((added, line) => added.concat(head[line] ?? []));
  if (pieces.length === 0) return undefined;
  const lineEnd = pieces.some((piece) => piece.endsWith('\r\n')) ? '\r\n' : '\n';
  const closed = pieces.map((piece, index) =>
    piece === '' || piece.endsWith('\n') || index === pieces.length - 1 ? piece : piece + lineEnd,
  );
  return Buffer.from(closed.join(''), 'latin1');
}
