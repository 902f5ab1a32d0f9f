// Random sessions edit, commit, stash and restore in a real repository. ELBOWROOM_TEST_CASES and _SEED widen the run.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commitAroundPeers } from '../../src/work/commit.ts';
import { DEFAULTS } from '../../src/config/config.ts';
import { decide } from '../../src/engine/decision.ts';
import { worktreeAt } from '../../src/git/locate.ts';
import { knownStatus } from '../../src/git/status-cache.ts';
import { Ownership } from '../../src/ownership/ownership.ts';
import { relationsOf } from '../../src/sessions/caller/relations.ts';
import { effectsOf } from '../../src/shell/effects.ts';
import { intentsOf } from '../../src/shell/intents.ts';
import { ModelFile } from './model.js';
import { Trace } from '../../src/engine/trace.ts';
import { footprintsOf } from '../../src/footprint/footprints.ts';

const NAMES = ['ann', 'bob', 'cy'];
const FILES = ['a.js', 'b.js'];
const baseOf = (file) => [1, 2, 3, 4].flatMap((n) => [`base_${file[0]}${n}() {`, '}']);
const [template, root] = ['template', 'shop'].map((name) => join(process.env.HOME, name));
const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });

/** Three live sessions, with their activity as the log readers would give it. */
function sessionsWith(activity) {
  const all = NAMES.map((id) => ({ id, agent: 'pi', cwd: root, status: 'busy', startedAt: 0 }));
  const get = (id) => all.find((session) => session.id === id);
  const names = (one, path) => one.path === path || one.effects?.targets.some((target) => target.path === path);
  return {
    all,
    get,
    holder: get,
    shortId: (id) => id,
    areKin: (one, other) => one === other,
    worksIn: () => true,
    activity: (id) => activity.filter(({ session }) => session === id),
    touches: (path, since) => activity.filter((one) => names(one, path) && one.endedAt >= since),
    commandsBetween: (from, to) => activity.filter((one) => one.effects && one.at <= to && one.endedAt >= from),
  };
}

class Play {
  files = Object.fromEntries(FILES.map((file) => [file, new ModelFile(baseOf(file))]));
  activity = [];
  stashes = [];
  count = 0;
  worktree = worktreeAt(root);
  sessions = sessionsWith(this.activity);

  context(who) {
    const { sessions, worktree } = this;
    const caller = { kind: 'agent', agent: 'pi', candidates: [who] };
    const ownership = new Ownership(sessions, DEFAULTS, knownStatus);
    return {
      config: DEFAULTS,
      sessions,
      caller,
      worktree,
      ownership,
      notes: [],
      relations: relationsOf(sessions, caller),
    };
  }

  /** What the watcher, or a git hook, does. */
  look() {
    this.context('ann').ownership.inWorktree(this.worktree);
  }

  record(session, act, facts) {
    // No two calls of real agents fall in one tick of the file system's clock.
    const free = (this.activity.at(-1)?.endedAt ?? 0) + 26;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.max(0, free - Date.now()));
    const at = Date.now();
    act();
    this.activity.push({ session, call: `call${this.count++}`, at, endedAt: Date.now(), ...facts });
  }

  command(who, text, act) {
    this.record(who, act, {
      kind: 'command',
      text,
      cwd: root,
      background: false,
      failed: false,
      effects: effectsOf(text, root),
    });
  }

  edit({ who, file, place, shape, tool }) {
    const model = this.files[file];
    const named = model.lines.flatMap(({ text }, index) => (text === '}' ? [] : index));
    const index = named[place % named.length];
    if (index === undefined || (shape === 'delete' && named.length === 1)) return;
    const [before, text] = [model.lines[index].text, `${who}_${this.count}() {`];
    const after = { above: `${text}\n}\n${before}\n`, below: `${before}\n${text}\n`, replace: `${text}\n`, delete: '' }[
      shape
    ];
    if (shape === 'above') model.insert(who, index, [text, '}']);
    else if (shape === 'below') model.insert(who, index + 1, [text]);
    else model.replace(who, index, shape === 'replace' ? text : undefined);
    const path = join(root, file);
    const write = () => writeFileSync(path, model.text);
    if (tool === 'shell') {
      // The agent's hook looks at a file before a command that names it, and after.
      this.look();
      this.command(who, `sed -i 's/${before}/${after.replaceAll('\n', '\\n')}/' ${file}`, write);
      return this.look();
    }
    const isWhole = tool === 'write' && (shape === 'above' || shape === 'below');
    const change = isWhole
      ? { kind: 'write', content: model.text }
      : { kind: 'replace', replacements: [{ before: `${before}\n`, after }] };
    this.record(who, write, { kind: 'edit', path, change });
  }

  /** Runs a git command if the guard lets it, and checks the guard against the model. */
  guarded(who, args, mustBlock) {
    const command = `git ${args.join(' ')}`;
    const intents = intentsOf(command, root);
    const { refusal } = decide(
      { gate: 'agent', command },
      this.context(who),
      { intents, footprints: footprintsOf(intents) },
      new Trace(false),
    );
    const [refused, message] = [Boolean(refusal), refusal?.rule];
    if (mustBlock !== undefined) expect(refused, `${who}: ${command}: ${message}`).toBe(mustBlock);
    if (refused) return false;
    this.look();
    this.command(who, command, () => git(...args));
    return true;
  }

  commit({ who, file }) {
    const model = this.files[file];
    if (!model.isDirty || !this.guarded(who, ['commit', '-m', 'Work', file], model.commitTakesFrom(who))) return;
    this.files[file] = new ModelFile(model.lines.map(({ text }) => text));
  }

  async commitOwn({ who }) {
    const request = { worktree: this.worktree, cwd: root, pathspecs: [], message: 'Own', callers: [who] };
    await commitAroundPeers({ ...request, look: () => this.context(who) });
    for (const [file, model] of Object.entries(this.files)) {
      const head = git('show', `HEAD:${file}`).split('\n').slice(0, -1);
      const { own, foreign } = model.ownAndForeign(who);
      expect(head).toEqual(expect.arrayContaining(own));
      expect(head.filter((text) => foreign.includes(text))).toEqual([]);
      model.committed(who, head);
      expect(head.filter((text) => text === '}')).toHaveLength(
        model.lines.filter(({ text, owners }) => text === '}' && !owners.length).length,
      );
    }
  }

  discard({ who, file }, args) {
    const model = this.files[file];
    if (!model.isDirty || !this.guarded(who, [...args, '--', file], model.discardTakesFrom(who))) return undefined;
    this.files[file] = new ModelFile(model.head);
    this.look();
    return model;
  }

  restore(step) {
    this.discard(step, ['restore']);
  }

  stash(step) {
    const model = this.discard(step, ['stash', 'push']);
    if (model) this.stashes.push({ ...step, model });
  }

  /** Only where it cannot conflict. */
  pop() {
    const { who, file, model } = this.stashes.at(-1) ?? {};
    if (!model || this.files[file].isDirty || this.files[file].head.join() !== model.head.join()) return;
    this.guarded(who, ['stash', 'pop'], false);
    this.files[file] = this.stashes.pop().model;
  }
}

const step = fc.record({
  kind: fc.constantFrom(...Array(7).fill('edit'), 'commit', 'commitOwn', 'restore', 'stash', 'pop', 'look'),
  who: fc.constantFrom('ann', ...NAMES),
  file: fc.constantFrom('a.js', ...FILES),
  place: fc.nat(7),
  shape: fc.constantFrom('above', 'below', 'replace', 'delete'),
  tool: fc.constantFrom('edit', 'edit', 'write', 'shell'),
});

/** Each step as `kind who [place shape tool]`, in a.js. The last is the final restore (even place) or commit (odd). */
function playOf(...rows) {
  const steps = rows.map((row) => {
    const [kind, who, place = 0, shape, tool = 'edit'] = row.split(' ');
    return { kind, who, file: 'a.js', place: Number(place), shape, tool };
  });
  return [steps.slice(0, -1), steps.at(-1)];
}

/** Plays that are too rare for a short run to find. */
const RARE = [
  playOf(
    'edit ann 0 above shell',
    'edit cy 0 above shell',
    'edit ann 0 above',
    'edit ann 0 above',
    'commitOwn ann',
    'last ann',
  ),
  playOf('edit ann 0 above', 'edit ann 0 delete', 'edit bob 0 above', 'edit ann 0 delete', 'commitOwn bob', 'last ann'),
  playOf('edit bob 0 above', 'stash bob', 'pop bob', 'edit ann 0 above write', 'last ann'),
  playOf('edit bob 0 replace', 'stash bob', 'pop bob', 'edit ann 2 below write', 'last ann 1'),
  playOf('edit ann 0 above', 'edit ann 0 delete', 'edit bob 0 delete', 'commitOwn bob', 'last cy 1'),
  playOf(
    'edit ann 7 below',
    'edit ann 4 above',
    'commitOwn ann',
    'edit cy 5 above shell',
    'stash ann',
    'stash ann',
    'last cy',
  ),
];

test(
  'no peer’s line is swept or lost, and no command on the caller’s own lines is blocked',
  { timeout: 0 },
  async () => {
    mkdirSync(root);
    writeFileSync(
      join(process.env.HOME, '.gitconfig'),
      '[user]\nname = Demo\nemail = demo@example.com\n[maintenance]\nauto = false\n',
    );
    for (const file of FILES) writeFileSync(join(root, file), new ModelFile(baseOf(file)).text);
    for (const args of ['init -q --template=', 'add -A', 'commit -qm Start']) git(...args.split(' '));
    mkdirSync(join(root, '.git/elbowroom'));
    writeFileSync(join(root, '.git/elbowroom/guarded'), '');
    cpSync(root, template, { recursive: true });

    const property = fc.asyncProperty(
      fc.array(step, { minLength: 3, maxLength: 10, size: 'max' }),
      step,
      async (steps, last) => {
        rmSync(root, { recursive: true });
        cpSync(template, root, { recursive: true });
        const play = new Play();
        for (const one of [...steps, { ...last, kind: last.place % 2 ? 'commit' : 'restore' }]) {
          await play[one.kind](one);
          for (const file of FILES) expect(readFileSync(join(root, file), 'utf8')).toBe(play.files[file].text);
        }
      },
    );
    const { ELBOWROOM_TEST_CASES: cases = 100, ELBOWROOM_TEST_SEED: seed = 1 } = process.env;
    await fc.assert(property, {
      numRuns: Number(cases),
      seed: Number(seed),
      examples: RARE,
      includeErrorInReport: true,
    });
  },
);
