import { expect, test } from 'vitest';
import { InMemoryCheckout } from './in-memory.js';

const CODE = 'const a = 1;\nconst b = 2;\nfunction total(items) {\n  return sum(items);\n}\n';
const COUPON = 'function coupon(total) {\n  const rate = 0.1;\n  return total * rate;\n}\n';
const PYTHON = 'def total(items):\n    count(items)\n';
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

/** Ann edits, then Bob. */
function afterBoth(start, anns, bobs) {
  const checkout = new InMemoryCheckout({ file: start });
  checkout.edit('ann', 'file', ...anns);
  const asAnnWroteIt = checkout.disk('file');
  checkout.edit('bob', 'file', ...bobs);
  return { checkout, asAnnWroteIt };
}

test.for([
  ['a fix in a new function', CODE, [/$/, COUPON], ['total * rate', 'total * (1 - rate)']],
  [
    'a line replaced by two in a new function',
    CODE,
    [/$/, COUPON],
    ['  const rate = 0.1;', '  let off;\n  load(off);'],
  ],
  ['a line added in a new function', CODE, [/$/, COUPON], ['  return total *', '  check(total);\n  return total *']],
  [
    'a line added at the end of a new Python function',
    PYTHON,
    [/$/, 'def tax():\n    load()\n'],
    [/$/, '    save()\n'],
  ],
  ['an else for a new if', PYTHON, [/$/, '    if items:\n        pay()\n'], [/$/, '    else:\n        leave()\n']],
  ['a decorator on a new function', PYTHON, [/$/, 'def tax():\n    load()\n'], ['def tax', '@cache\ndef tax']],
  [
    "a line with a comma on the peer's",
    json({ a: 1 }),
    ['"a": 1', '"a": 1,\n  "b": 2'],
    ['"b": 2', '"b": 2,\n  "c": 3'],
  ],
])('%s waits, and the first author commits its edit as it wrote it', ([, start, anns, bobs]) => {
  const { checkout, asAnnWroteIt } = afterBoth(start, anns, bobs);

  expect([checkout.commit('bob'), checkout.head('file')]).toEqual([['ann'], start]);
  expect([checkout.commit('ann'), checkout.head('file')]).toEqual([[], asAnnWroteIt]);
  expect([checkout.commit('bob'), checkout.head('file')]).toEqual([[], checkout.disk('file')]);
});

test.for([
  ['changes on adjacent lines', CODE, ['a = 1', 'a = 10'], ['b = 2', 'b = 20']],
  ['a function after a new one', CODE, [/$/, COUPON], [/$/, 'function ship() {\n  return 5;\n}\n']],
  [
    'a function before a new one',
    CODE,
    ['function total', `${COUPON}function total`],
    ['b = 2;\n', 'b = 2;\nfunction ship() {\n  return 5;\n}\n'],
  ],
  [
    'a line between two that were changed in place',
    CODE,
    ['const a = 1;\nconst b', 'let a = 1;\nlet b'],
    ['a = 1;\n', 'a = 1;\nlog();\n'],
  ],
  [
    'a line in a function whose parameters changed',
    CODE,
    ['total(items)', 'total(items, tax)'],
    ['  return', '  log();\n  return'],
  ],
  ['a line after a new one in an old Python function', PYTHON, [/$/, '    load()\n'], [/$/, '    save()\n']],
  [
    'an entry that needs no comma on the other',
    json({ z: 1 }),
    ['{\n', '{\n  "a": 1,\n'],
    ['  "z"', '  "b": 2,\n  "z"'],
  ],
])('%s: neighbours are not entangled', ([, start, anns, bobs]) => {
  const { checkout } = afterBoth(start, anns, bobs);

  expect([checkout.commit('bob'), checkout.head('file')]).toEqual([[], start.replace(...bobs)]);
});

test("a line that is all of a peer's edit can be committed by whoever rewrote it", () => {
  const { checkout } = afterBoth(CODE, ['a = 1', 'a = 10'], ['a = 10', 'a = 100']);

  expect([checkout.commit('bob'), checkout.head('file')]).toEqual([[], checkout.disk('file')]);
});

test("whatever is added to a peer's new file waits for it", () => {
  const checkout = new InMemoryCheckout({});
  checkout.write('ann', { file: COUPON });
  checkout.edit('bob', 'file', /$/, CODE);

  expect([checkout.commit('bob'), checkout.head('file')]).toEqual([['ann'], undefined]);
  expect([checkout.commit('ann'), checkout.head('file')]).toEqual([[], COUPON]);
});

test('an entangled change waits with the rest of its edit in other files, and holds up no other edit', () => {
  const checkout = new InMemoryCheckout({ caller: CODE, other: CODE });
  checkout.write('ann', { coupon: COUPON });
  checkout.write('bob', {
    coupon: COUPON.replace('(total)', '(total, code)'),
    caller: CODE.replace('sum(items)', 'coupon(1, 2)'),
  });
  checkout.edit('bob', 'other', 'a = 1', 'a = 10');

  expect(checkout.commit('bob')).toEqual(['ann']);
  expect(['coupon', 'caller', 'other'].map(checkout.head)).toEqual([undefined, CODE, checkout.disk('other')]);
});

test("an edit is committed whole although its author's later fix of it has to wait", () => {
  const checkout = new InMemoryCheckout({ file: CODE });
  checkout.write('ann', { coupon: COUPON });
  checkout.edit('bob', 'file', /$/, 'function ship() {\n  return 5;\n}\n');
  const first = checkout.disk('file');
  checkout.write('bob', { coupon: COUPON.replace('0.1', '0.2'), file: first.replace('return 5', 'return 6') });

  expect([checkout.commit('bob'), checkout.head('file')]).toEqual([['ann'], first]);
});

test('a lock file waits with its manifest', () => {
  const start = { 'package.json': json({ dependencies: { chalk: '1' } }), 'yarn.lock': 'chalk@1\nzod@3\n' };
  const checkout = new InMemoryCheckout(start);
  checkout.edit('ann', 'package.json', '"chalk": "1"', '"chalk": "1",\n    "dayjs": "1"');
  checkout.edit('bob', 'package.json', '"dayjs": "1"', '"dayjs": "1",\n    "ky": "1"');
  checkout.edit('bob', 'yarn.lock', 'zod', 'ky@1\nzod');

  expect([checkout.commit('bob'), checkout.head('yarn.lock')]).toEqual([['ann'], start['yarn.lock']]);
  checkout.commit('ann');
  expect([checkout.commit('bob'), checkout.head('yarn.lock')]).toEqual([[], checkout.disk('yarn.lock')]);
});

test("a lock file does not wait for a peer's unrelated line in the manifest", () => {
  const checkout = new InMemoryCheckout({
    'package.json': json({ name: 'shop', dependencies: { zod: '3' } }),
    'yarn.lock': 'zod@3\n',
  });
  checkout.edit('ann', 'package.json', 'shop', 'store');
  checkout.write('bob', {
    'package.json': checkout.disk('package.json').replace('"3"', '"4"'),
    'yarn.lock': 'zod@4\n',
  });

  expect([checkout.commit('bob'), checkout.head('yarn.lock')]).toEqual([[], 'zod@4\n']);
});

test("a discard takes its comma off the peer's line, and spares a function that a peer has added to", () => {
  const commas = afterBoth(json({ a: 1 }), ['"a": 1', '"a": 1,\n  "b": 2'], ['"b": 2', '"b": 2,\n  "c": 3']);
  const { checkout } = afterBoth(CODE, [/$/, COUPON], ['  return total *', '  check(total);\n  return total *']);

  expect(commas.checkout.without('bob', 'file')).toBe(commas.asAnnWroteIt);
  expect(checkout.without('ann', 'file')).toBe(checkout.disk('file'));
});
