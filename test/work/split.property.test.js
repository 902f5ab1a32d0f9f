import fc from 'fast-check';
import { expect, test } from 'vitest';
import { JsonDocument, PythonDocument } from './documents.js';
import { InMemoryCheckout } from './in-memory.js';

const SESSIONS = ['ann', 'bob', 'cyd'];
const RUNS = { seed: Number(process.env.SEED ?? 11), numRuns: Number(process.env.RUNS ?? 200) };

const session = fc.constantFrom(...SESSIONS);
const choices = fc.tuple(fc.nat(19), fc.nat(19), fc.nat(19));
const steps = fc.array(
  fc.oneof({ arbitrary: fc.record({ session, choices }), weight: 4 }, { arbitrary: fc.record({ session }), weight: 1 }),
  { maxLength: 24, size: 'max' },
);
const order = fc.shuffledSubarray(SESSIONS, { minLength: 3 });

const marksIn = (text) => text.match(/(ann|bob|cyd)_\d+/g) ?? [];

/** A step without choices is a commit. */
function play(Document, played) {
  const document = new Document();
  const checkout = new InMemoryCheckout({ file: document.text });
  function commit(who) {
    const before = marksIn(checkout.head('file'));
    checkout.commit(who);
    const head = checkout.head('file');
    expect(() => Document.parse(head), head).not.toThrow();
    expect(marksIn(head).filter((mark) => !before.includes(mark) && !mark.startsWith(who))).toEqual([]);
  }
  played.forEach((step, number) => {
    if (!step.choices) return commit(step.session);
    document.change(`${step.session}_${number}`, number, step.choices);
    checkout.write(step.session, { file: document.text });
  });
  return { checkout, commit };
}

const DOCUMENTS = Object.entries({ JSON: JsonDocument, Python: PythonDocument });

test.for(DOCUMENTS)(
  "%s: every commit parses and holds no peer's text, and in the end HEAD equals the disk",
  ([, Document]) => {
    const property = fc.property(steps, order, (played, turns) => {
      const { checkout, commit } = play(Document, played);

      // The oldest edit never waits, so each round commits at least one.
      for (let round = 0; round < played.length && checkout.head('file') !== checkout.disk('file'); round++)
        turns.forEach(commit);

      expect(checkout.head('file')).toBe(checkout.disk('file'));
    });
    fc.assert(property, RUNS);
  },
);

test.for(DOCUMENTS)("%s: a discard leaves a file that parses, with all of the peers' text", ([, Document]) => {
  const property = fc.property(steps, session, (played, who) => {
    const { checkout } = play(Document, played);

    const left = checkout.without(who, 'file');

    expect(() => Document.parse(left), left).not.toThrow();
    const peers = marksIn(checkout.disk('file')).filter((mark) => !mark.startsWith(who));
    expect(marksIn(left)).toEqual(expect.arrayContaining(peers));
  });
  fc.assert(property, RUNS);
});
