// A checkout in memory. Edits go through the real replay of ownership, and commits through the real splitter.
import { Replay } from '../../src/ownership/replay/replay.ts';
import { againstNewHead } from '../../src/ownership/weave/against-new-head.ts';
import { linesOfText } from '../../src/ownership/weave/lines.ts';
import { weaveOf } from '../../src/ownership/weave/weave.ts';
import { ABSENT } from '../../src/snapshots/content.ts';
import { chooseToRemove, chooseToTake } from '../../src/work/split/choose.ts';
import { compose } from '../../src/work/split/compose.ts';
import { splitFiles } from '../../src/work/split/split.ts';

const UNOWNED = { owners: [], at: 0 };
const linesOf = (text) => (text === undefined ? [] : linesOfText(text));
const contentOf = (text) => (text === undefined ? ABSENT : { kind: 'file', mode: 0o644, bytes: Buffer.from(text) });
const textOf = ({ kind, bytes }) => (kind === 'absent' ? undefined : bytes.toString());

/** As an agent would send it: the lines that differ, and one more on each side. */
function replacementBetween(before, after) {
  const [olds, news] = [linesOf(before), linesOf(after)];
  let [start, end] = [0, 0];
  while (start < olds.length && olds[start] === news[start]) start++;
  while (end < Math.min(olds.length, news.length) - start && olds.at(-1 - end) === news.at(-1 - end)) end++;
  const from = Math.max(0, start - 1);
  const part = (lines) => lines.slice(from, lines.length - Math.max(0, end - 1)).join('\n');
  return { before: part(olds), after: part(news), line: from + 1 };
}

export class InMemoryCheckout {
  #clock = 0;
  #files = new Map();

  constructor(files) {
    for (const [name, text] of Object.entries(files))
      this.#files.set(name, { head: text, disk: text, weave: weaveOf(linesOf(text)) });
  }

  head = (name) => this.#files.get(name).head;
  disk = (name) => this.#files.get(name).disk;

  /** One tool call, which gives these files their new texts. */
  write(session, texts) {
    const at = (this.#clock += 1000);
    for (const [name, text] of Object.entries(texts)) {
      const file = this.#files.get(name) ?? { weave: [] };
      const change =
        file.disk === undefined
          ? { kind: 'write', content: text }
          : { kind: 'replace', replacements: [replacementBetween(file.disk, text)] };
      const path = `/${name}`;
      const edit = { kind: 'edit', session, call: `call ${at}`, at, endedAt: at + 1, path, change };
      const seen = { path, seenAt: at - 500, changedAt: at - 600, touched: UNOWNED, applied: [], departed: [] };
      const { weave } = new Replay({ ...seen, weave: file.weave }, { touches: [edit], changedAt: at }).to(
        linesOf(text),
      );
      this.#files.set(name, { ...file, disk: text, weave });
    }
  }

  edit(session, name, from, to) {
    this.write(session, { [name]: this.disk(name).replace(from, to) });
  }

  /** Returns whom the session's other edits wait for. */
  commit(session) {
    const { edits, versionsOf } = this.#split();
    const { chosen, waiting } = chooseToTake(edits, ({ authors }) => authors.includes(session));
    for (const [name, file] of this.#files) {
      file.head = textOf(compose(versionsOf(name), chosen, 'head'));
      const lines = linesOf(file.head);
      file.weave = file.head === file.disk ? weaveOf(lines) : againstNewHead(file.weave, lines, UNOWNED);
    }
    return [...new Set([...waiting.values()].flat())];
  }

  /** The text that a discard would leave. */
  without(session, name) {
    const { edits, versionsOf } = this.#split();
    const { chosen } = chooseToRemove(edits, { isOwn: ({ authors }) => authors.includes(session), sharedWith() {} });
    return textOf(compose(versionsOf(name), new Set(edits.filter((edit) => !chosen.has(edit))), 'disk'));
  }

  #split() {
    const woven = [...this.#files].map(([name, { weave }]) => ({ path: `/${name}`, history: weave, changes: [] }));
    const { lines, edits } = splitFiles(woven);
    const versionsOf = (name) => ({
      lines: lines.get(`/${name}`),
      head: contentOf(this.head(name)),
      disk: contentOf(this.disk(name)),
    });
    return { edits, versionsOf };
  }
}
