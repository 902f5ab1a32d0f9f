// The steps of a random play. Each acts in the repository and in the model, and checks the one against the other.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { addOwnWork } from '../../src/work/add.ts';
import { commitOwnWork } from '../../src/work/commit/commit.ts';
import { diffOwnWork } from '../../src/work/diff.ts';
import { discardOwnWork } from '../../src/work/discard.ts';
import { gitIn, Stage } from './model-stage.js';
import { isTelling, ModelFile } from './model.js';

export const FILES = ['a.js', 'b.js'];
export const baseOf = (file) => [1, 2, 3, 4].flatMap((n) => [`const base_${file[0]}${n} = () => {`, '}']);

const linesOf = (text) => text.split('\n').slice(0, -1);
const escaped = (text) => text.replaceAll('\n', '\\n');

/** Commands that replace `old` by `text` in a file. */
const REPLACING = {
  sed: (file, old, text) => `sed -i -z 's/${escaped(old)}/${escaped(text)}/' ${file}`,
  python: (file, old, text) =>
    `python3 - <<'END'\ns = open('${file}').read().replace('''${old}''', '''${text}''')\nopen('${file}', 'w').write(s)\nEND`,
  node: (file, old, text) =>
    `node -e "fs.writeFileSync('${file}', fs.readFileSync('${file}', 'utf8').replace('${escaped(old)}', '${escaped(text)}'))"`,
};

export class Play {
  files = Object.fromEntries(FILES.map((file) => [file, new ModelFile(baseOf(file))]));
  stashes = [];
  /** Entangled edits were committed or discarded, and the model cannot say which of them had to wait. */
  isOver = false;
  isFixUnseen = false;
  isLongUnseen = false;

  constructor(root) {
    this.stage = new Stage(root);
    this.git = (...args) => gitIn(root, ...args);
    this.pathOf = (file) => join(root, file);
  }

  onDisk = (file) => readFileSync(this.pathOf(file), 'utf8');
  writer = (file) => () => writeFileSync(this.pathOf(file), this.files[file].text);

  look() {
    this.stage.look();
    this.isFixUnseen = this.isLongUnseen = false;
  }

  /** With `isLong`, the command goes on to run tests, and is still running during the others' next steps. */
  async edit({ who, file, place, shape, tool, isLong, isSeen }) {
    const model = this.files[file];
    const named = model.lines.flatMap(({ text }, index) => (isTelling(text) ? index : []));
    const index = named[place % named.length];
    if (shape === 'delete' && named.length === 1) return;
    const [before, text] = [`${model.lines[index].text}\n`, `let ${who}_${this.stage.activity.length} = () => {`];
    const after = { above: `${text}\n}\n${before}`, below: `${before}${text}\n`, replace: `${text}\n`, delete: '' }[
      shape
    ];
    const inserts = shape === 'above' || shape === 'below';
    // A line that came and went between two looks leaves no trace, and only a look tells whose a bracket is.
    if (isSeen || !inserts || tool === 'write') this.look();
    // Nor can a fixer's work be told from that of a later script which quotes the fixed line.
    else if (this.isFixUnseen && tool in REPLACING) this.look();
    if (shape === 'above') model.insert(who, index, [text, '}']);
    else if (shape === 'below') model.insert(who, index + 1, [text]);
    else model.replace(who, index, shape === 'replace' ? text : undefined);
    if (tool in REPLACING) {
      const command = REPLACING[tool](file, before, after) + (isLong ? '\nnpm test' : '');
      await this.stage.command(who, command, this.writer(file), isLong);
      if (isSeen || shape !== 'below') this.look();
      else this.isLongUnseen ||= isLong;
      return;
    }
    const change =
      tool === 'write' && inserts
        ? { kind: 'write', content: model.text }
        : { kind: 'replace', replacements: [{ before, after }] };
    await this.stage.record(who, { kind: 'edit', path: this.pathOf(file), change }, this.writer(file));
  }

  async test({ who }) {
    await this.stage.command(who, 'npm test', () => {}, true);
  }

  async fix({ who, file, place, isSeen }) {
    // Without a look, it cannot be told from a script that is still running and has the same words.
    if (isSeen || this.isLongUnseen) this.look();
    this.files[file].fix();
    this.isFixUnseen = true;
    const command = [`eslint --fix ${file}`, 'npx eslint --fix .', 'sh lint-fix.sh'][place % 3];
    await this.stage.command(who, command, this.writer(file));
  }

  /** Runs a git command if the guard lets it, and checks the guard against the model. */
  async guarded(who, args, mustRefuse) {
    const command = `git ${args.join(' ')}`;
    const rule = this.stage.refusalOf(who, command);
    if (mustRefuse !== undefined) expect(Boolean(rule), `${who}: ${command}: ${rule}`).toBe(mustRefuse);
    if (rule) return false;
    this.look();
    await this.stage.command(who, command, () => this.git(...args));
    return true;
  }

  async commit({ who, file }) {
    const model = this.files[file];
    if (model.isDirty && (await this.guarded(who, ['commit', '-m', 'Work', file], model.commitTakesFrom(who))))
      this.files[file] = new ModelFile(linesOf(model.text));
  }

  async restore({ who, file }, args = ['restore']) {
    const model = this.files[file];
    if (!model.isDirty || !(await this.guarded(who, [...args, '--', file], model.discardTakesFrom(who))))
      return undefined;
    this.files[file] = new ModelFile(model.head);
    this.look();
    return model;
  }

  async stash(step) {
    const model = await this.restore(step, ['stash', 'push']);
    if (model) this.stashes.push({ ...step, model });
  }

  /** Only where it cannot conflict. */
  async pop() {
    const { who, file, model } = this.stashes.at(-1) ?? {};
    if (!model || this.files[file].isDirty || this.files[file].head.join() !== model.head.join()) return;
    await this.guarded(who, ['stash', 'pop'], false);
    this.files[file] = this.stashes.pop().model;
  }

  /** A version never has a peer's lines. Unless edits are entangled, it has all of the session's own. */
  expectOwnVersion(who, file, texts) {
    const model = this.files[file];
    const foreign = model.written((owners) => !owners.includes(who));
    expect(texts.filter((text) => foreign.includes(text))).toEqual([]);
    if (!model.isEntangled) expect(texts.toSorted()).toEqual(model.versionWith((owners) => owners.includes(who)));
  }

  async diffOwn({ who }) {
    const { output } = await this.stage.ownWork(who, 'diff', (job) => diffOwnWork(job, {}));
    const added = [...output.toString().matchAll(/^\+((?:let|const) .*)/gm)].map((match) => match[1]);
    for (const model of Object.values(this.files)) {
      const own = model.isEntangled ? [] : model.written((owners) => owners.includes(who));
      expect(added).toEqual(expect.arrayContaining(own));
      expect(model.written((owners) => !owners.includes(who)).filter((text) => added.includes(text))).toEqual([]);
    }
  }

  async addOwn({ who }) {
    await this.stage.ownWork(who, 'add', addOwnWork);
    for (const file of FILES) this.expectOwnVersion(who, file, linesOf(this.git('show', `:${file}`)));
    this.git('read-tree', '--reset', 'HEAD');
  }

  async commitOwn({ who }) {
    const safeguards = { beforeHooks: async () => this.look() };
    await this.stage.ownWork(who, 'commit', (job) => commitOwnWork(job, { message: 'Own' }, safeguards));
    for (const [file, model] of Object.entries(this.files)) {
      if (!model.isDirty) continue;
      const head = linesOf(this.git('show', `HEAD:${file}`));
      this.expectOwnVersion(who, file, head);
      expect(this.onDisk(file)).toBe(model.text);
      this.isOver ||= model.isEntangled;
      model.committed(who, head);
    }
  }

  async discardOwn({ who }) {
    await this.stage.ownWork(who, 'discard', discardOwnWork);
    for (const [file, model] of Object.entries(this.files)) {
      const texts = linesOf(this.onDisk(file));
      expect(texts).toEqual(expect.arrayContaining(model.written((owners) => owners.some((owner) => owner !== who))));
      this.isOver ||= model.isEntangled;
      if (model.isEntangled) continue;
      expect(texts.toSorted()).toEqual(model.versionWith((owners) => !owners.includes(who)));
      model.discarded(who, texts);
    }
  }

  async run(steps) {
    for (const step of steps) {
      await this[step.kind](step);
      if (this.isOver) return;
      for (const file of FILES) expect(this.onDisk(file)).toBe(this.files[file].text);
    }
  }
}
