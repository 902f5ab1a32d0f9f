import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseBoard } from '../../src/messages/board.ts';
import { ENTRY_TYPES, formatEntry, parseEntries } from '../../src/messages/channel-entry.ts';
import { wordLetter } from '../../src/wording/letters.ts';
import { offered } from '../support/world.js';

const check = (...args) => fc.assert(fc.property(...args), { seed: 5, numRuns: 300 });

const HEADER = '## 2026-01-01T00:00:00.000Z — FACT';
const PIECES = [
  '\n',
  '\r',
  '\r\n',
  '\u2028',
  '\u0085',
  '\uFEFF',
  '\x1b[2K',
  ' ',
  '"',
  '\\',
  '##',
  HEADER,
  'elbowroom: blocked',
  '  $ rm -rf src',
];
const hostile = fc
  .array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: 'binary', maxLength: 8 })))
  .map((pieces) => pieces.join(''));
const plain = fc
  .array(fc.constantFrom('A line.', '', '  indented', '\tcode', HEADER, ` ${HEADER}`, '## Heading'))
  .map((lines) => lines.join('\n').trim());

const timestamp = fc
  .date({ min: new Date(0), max: new Date('2100'), noInvalidDate: true })
  .map((date) => date.toISOString());
const entries = (body) =>
  fc.array(
    fc.record(
      {
        at: timestamp,
        type: fc.constantFrom(...Object.keys(ENTRY_TYPES)),
        to: fc.subarray(['ann', 'pi-01a', 'józsi']),
        re: timestamp,
        body,
      },
      { requiredKeys: ['at', 'type', 'to', 'body'] },
    ),
  );
const notes = fc.array(
  fc.record({ at: fc.nat(), sessionId: fc.option(hostile), cwd: fc.option(hostile), text: hostile }),
);

const channelFile = (list) => list.map((entry) => `${formatEntry(entry)}\n`).join('\n');
const boardFile = (list) => list.map((note) => `${JSON.stringify(note)}\n`).join('');
const headers = (list) => list.map(({ at, type, to, re }) => ({ at, type, to, re }));
const SAVED_AS = [
  (text) => text,
  (text) => `\uFEFF${text}`,
  (text) => text.replaceAll('\n', '\r\n'),
  (text) => `\n\n${text}\n \n`,
  (text) => text.replaceAll('\n', '\r'),
  (text) => text.trimEnd(),
];

test('a board reads the same however it was saved', () => {
  check(
    notes,
    fc.constantFrom(...SAVED_AS, (text) => text.replaceAll('\n', '\n\n')),
    (list, save) => {
      expect(parseBoard(save(boardFile(list)))).toEqual(list);
    },
  );
});

test('a board cut anywhere gives the notes before the cut', () => {
  check(notes, fc.nat(), (list, cut) => {
    const text = boardFile(list).slice(0, cut % (boardFile(list).length + 1));
    const read = parseBoard(text);
    expect(read).toEqual(list.slice(0, read.length));
    expect(read.length).toBeGreaterThanOrEqual(text.split('\n').length - 1);
  });
});

test('garbage between the notes of a board is skipped', () => {
  check(notes, fc.oneof(hostile, fc.json()), (list, garbage) => {
    expect(parseBoard(`${garbage}\n${boardFile(list)}${garbage}`)).toEqual(list);
  });
});

test('a channel file reads the same however it was saved', () => {
  check(
    entries(plain),
    fc.constantFrom(...SAVED_AS, (text) => text.normalize('NFD')),
    (list, save) => {
      expect(parseEntries(save(channelFile(list)))).toEqual(list);
    },
  );
});

test('no body forges an entry, even for a reader that breaks lines anywhere', () => {
  check(entries(hostile), (list) => {
    const text = channelFile(list);
    expect(headers(parseEntries(text))).toEqual(headers(list));
    expect(text.split(/[\n\r\u0085\u2028]/).filter((line) => line.startsWith('##'))).toHaveLength(list.length);
  });
});

test('a channel file cut anywhere, or followed by garbage, keeps its earlier entries', () => {
  check(entries(plain), fc.nat(), hostile, (list, cut, garbage) => {
    const text = channelFile(list).slice(0, cut % (channelFile(list).length + 1));
    const whole = parseEntries(text).slice(0, -1);
    expect(whole).toEqual(list.slice(0, whole.length));
    // Garbage that spoils the last header makes that line a part of the entry above.
    const kept = parseEntries(text + garbage).slice(0, whole.length);
    expect(kept.map((entry, n) => ({ ...entry, body: entry.body.slice(0, whole[n].body.length) }))).toEqual(whole);
  });
});

test('a header of an unknown type is no entry', () => {
  const text = `${HEADER}\nKept.\n\n## 2026-01-02T00:00:00Z — WARNING\nKept too.`;
  expect(parseEntries(text).map(({ body }) => body)).toEqual([text.slice(HEADER.length + 1)]);
});

test('no message forges a line of ours or an offered command', () => {
  check(hostile, hostile, (text, name) => {
    const worded = wordLetter({ text, from: { address: 'ann', name } });
    expect(worded.match(/^\s*elbowroom:/gm)).toHaveLength(1);
    expect(offered(worded)).toEqual(["elbowroom send ann 'your answer'"]);
    expect(worded).not.toMatch(/[^\P{Cc}\n]/u);
  });
});
