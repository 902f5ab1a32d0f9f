// An independent account of who wrote each line. It shares no code with the product: it just remembers.

/** `owners` is empty for a committed line. */
const line = (text, owners = []) => ({ text, owners });

export const isTelling = (text) => text !== '}';

export class ModelFile {
  /** Committed lines that somebody took out, with who did. */
  removals = [];
  /** A session changed another's line, so who answers for the removals is open to argument. */
  isRewritten = false;
  /** A session wrote between the lines of another, so its edit may have to wait. */
  isNested = false;

  constructor(texts) {
    this.head = texts;
    this.lines = texts.map((text) => line(text));
  }

  get text() {
    return this.lines.map(({ text }) => `${text}\n`).join('');
  }

  get isDirty() {
    return this.removals.length > 0 || this.lines.some(({ owners }) => owners.length > 0);
  }

  get isEntangled() {
    return this.isRewritten || this.isNested;
  }

  insert(who, index, texts) {
    const above = this.lines.slice(0, index).findLast(({ owners }) => owners.length !== 1 || owners[0] !== who);
    const below = this.lines.slice(index).find(({ owners }) => owners.length !== 1 || owners[0] !== who);
    if (above?.owners.length && below?.owners.length) this.isNested = true;
    this.lines.splice(index, 0, ...texts.map((text) => line(text, [who])));
  }

  /** Without a text, the line is deleted. */
  replace(who, index, text) {
    const { owners, text: old } = this.lines[index];
    if (owners.length === 0) this.removals.push(line(old, [who]));
    if (owners.some((owner) => owner !== who)) this.isRewritten = true;
    this.lines.splice(index, 1, ...(text ? [line(text, [...new Set([...owners, who])])] : []));
  }

  /** A lint fix turns `let` into `const` in the uncommitted lines, and so changes no owner. */
  fix() {
    for (const one of this.lines) if (one.owners.length > 0) one.text = one.text.replace(/^let /, 'const ');
  }

  /** True or false where there is one right answer, else undefined. */
  #verdict(isAtStake) {
    if (this.lines.some(isAtStake)) return true;
    if (this.isRewritten) return undefined;
    return this.removals.some(isAtStake);
  }

  commitTakesFrom(who) {
    return this.#verdict(({ owners }) => owners.length > 0 && !owners.includes(who));
  }

  discardTakesFrom(who) {
    return this.#verdict(({ owners }) => owners.some((owner) => owner !== who));
  }

  /** The uncommitted texts whose owners pass the test. */
  written(passes) {
    const lines = this.lines.filter(({ owners, text }) => owners.length > 0 && isTelling(text) && passes(owners));
    return lines.map(({ text }) => text);
  }

  /** HEAD's lines with the changes of the sessions that pass the test. It does not know their order. */
  versionWith(passes) {
    const lines = this.lines.filter(({ owners }) => owners.length === 0 || passes(owners));
    return [...lines, ...this.removals.filter(({ owners }) => !passes(owners))].map(({ text }) => text).sort();
  }

  /** HEAD is now `head`, after a commit of the lines of `who`. */
  committed(who, head) {
    this.head = head;
    this.lines = this.lines.map((one) => (one.owners.includes(who) ? line(one.text) : one));
    this.removals = this.removals.filter(({ owners }) => !owners.includes(who));
  }

  /** The disk now has `texts`, after the lines of `who` were discarded. */
  discarded(who, texts) {
    const back = this.removals.filter(({ owners }) => owners.includes(who)).map(({ text }) => text);
    const kept = this.lines.filter(({ owners }) => !owners.includes(who));
    this.lines = texts.map((text) => (back.includes(text) ? line(text) : kept.shift()));
    this.removals = this.removals.filter(({ owners }) => !owners.includes(who));
  }
}
