// An independent account of who wrote each line. It shares no code with the product: it just remembers.

/** `owners` is empty for a committed line. */
const line = (text, owners = []) => ({ text, owners });

export class ModelFile {
  /** Committed lines that somebody took out, with who did. */
  removals = [];
  /** A session changed another's line, so who answers for the removals is open to argument. */
  isEntangled = false;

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

  insert(who, index, texts) {
    this.lines.splice(index, 0, ...texts.map((text) => line(text, [who])));
  }

  /** Without a text, the line is deleted. */
  replace(who, index, text) {
    const { owners, text: old } = this.lines[index];
    if (owners.length === 0) this.removals.push(line(old, [who]));
    if (owners.some((owner) => owner !== who)) this.isEntangled = true;
    this.lines.splice(index, 1, ...(text ? [line(text, [...new Set([...owners, who])])] : []));
  }

  /** True or false where there is one right answer, else undefined. */
  #verdict(isAtStake) {
    if (this.lines.some(isAtStake)) return true;
    if (this.isEntangled) return undefined;
    return this.removals.some(isAtStake);
  }

  commitTakesFrom(who) {
    return this.#verdict(({ owners }) => owners.length > 0 && !owners.includes(who));
  }

  discardTakesFrom(who) {
    return this.#verdict(({ owners }) => owners.some((owner) => owner !== who));
  }

  /** The texts that a commit by `who` around its peers must hold, and must not. */
  ownAndForeign(who) {
    const written = this.lines.filter(({ owners, text }) => owners.length > 0 && text !== '}');
    const texts = (isOwn) => written.filter(({ owners }) => owners.includes(who) === isOwn).map(({ text }) => text);
    const kept = this.isEntangled ? [] : this.removals.filter(({ owners }) => !owners.includes(who));
    return { own: [...texts(true), ...kept.map(({ text }) => text)], foreign: texts(false) };
  }

  /** HEAD is now `head`, after a commit of the lines of `who`. */
  committed(who, head) {
    this.head = head;
    this.lines = this.lines.map((one) => (one.owners.includes(who) ? line(one.text) : one));
    this.removals = this.removals.filter(({ text }) => head.includes(text));
    if (!this.isDirty) this.isEntangled = false;
  }
}
