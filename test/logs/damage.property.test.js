import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { decompress } from 'fzstd';
import { afterAll, describe, expect, test } from 'vitest';
import { AGENTS, agentNamed } from '../../src/agents/index.ts';
import { frameChunks } from '../../src/agents/reading/zstd.ts';
import { activityOf } from '../../src/sessions/activity/entries.ts';
import { Fold } from '../../src/sessions/activity/fold.ts';
import { CHUNK_BYTES, lineChunks, MAX_ROW_BYTES } from '../../src/files/chunks.ts';

const RECORDINGS = fileURLToPath(new URL('../fixtures/recordings', import.meta.url));
const HOMES = {
  'claude-code': 'claude-code/basic',
  codex: 'codex/basic',
  dsh: 'dsh/basic/.dsh',
  pi: 'pi/basic/.pi/agent',
  gemini: 'gemini/basic/.gemini',
  copilot: 'copilot/basic/.copilot',
  qwen: 'qwen/basic/.qwen',
};
const RUNS = { seed: 1, numRuns: 40 };
const scratch = mkdtempSync(join(tmpdir(), 'elbowroom-logs-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function recorded(name) {
  const agent = agentNamed(name);
  const [log] = agent.folders(agent.logRoots([join(RECORDINGS, HOMES[name])])[0]).flatMap(agent.logsIn);
  return readFileSync(log.path);
}

function readChunks(chunks, bytes, from = 0) {
  const path = join(scratch, 'bytes');
  writeFileSync(path, bytes);
  const all = [...chunks(path, from, bytes.length)];
  return { lines: all.flatMap(({ lines }) => lines.map(String)), end: all.at(-1)?.end ?? from };
}

describe('zstd frames', () => {
  const frames = recorded('dsh');
  const lines = Buffer.from(decompress(frames)).toString().trimEnd().split('\n');
  const offset = fc.nat(frames.length - 1);

  test('a read that stops at any byte goes on from there and loses nothing', () => {
    const property = fc.property(offset, (cut) => {
      const first = readChunks(frameChunks, frames.subarray(0, cut));
      expect([...first.lines, ...readChunks(frameChunks, frames, first.end).lines]).toEqual(lines);
    });
    fc.assert(property, RUNS);
  });

  test('frames that follow a torn one are read', () => {
    const property = fc.property(offset, (cut) => {
      const read = readChunks(frameChunks, Buffer.concat([frames.subarray(0, cut), frames]));
      expect(read.lines.slice(-lines.length + 1)).toEqual(lines.slice(1));
    });
    fc.assert(property, RUNS);
  });

  test('overwritten bytes do not hide later frames', () => {
    const property = fc.property(offset, fc.uint8Array({ minLength: 1, maxLength: 40 }), (at, garbage) => {
      const damaged = Buffer.from(frames);
      Buffer.from(garbage).copy(damaged, at);
      expect(readChunks(frameChunks, Buffer.concat([damaged, frames])).lines.at(-1)).toBe(lines.at(-1));
    });
    fc.assert(property, RUNS);
  });

  test('a tiny frame that holds a long row is read whole', () => {
    // One block that repeats a byte 20,000 times, under a window of 2 MiB.
    const frame = Buffer.from('28b52ffd005803710261', 'hex');
    expect(readChunks(frameChunks, frame).lines).toEqual(['a'.repeat(20_000)]);
  });

  test('a log of many chunks is read whole', () => {
    const times = Math.ceil(CHUNK_BYTES / frames.length) + 1;
    expect(readChunks(frameChunks, Buffer.concat(Array(times).fill(frames))).lines).toHaveLength(times * lines.length);
  });
});

test('a row longer than a chunk is read, and one over the limit is skipped', () => {
  const bytes = Buffer.from(`${'a'.repeat(CHUNK_BYTES * 2)}\n${'b'.repeat(MAX_ROW_BYTES + 1)}\nlast\ntorn`);
  expect(readChunks(lineChunks, bytes).lines.map((line) => line.trim().length)).toEqual([CHUNK_BYTES * 2, 4]);
});

describe.for(Object.keys(HOMES))('rows of %s', (name) => {
  const bytes = name === 'dsh' ? Buffer.from(decompress(recorded(name))) : recorded(name);
  const rows = bytes.toString().trimEnd().split('\n');

  function eventsIn(content, cursor) {
    // With these names, no agent takes it for the log of a sub-agent.
    const path = join(scratch, 'chats/chats.jsonl');
    mkdirSync(join(scratch, 'chats'), { recursive: true });
    writeFileSync(path, content);
    const batches = [...agentNamed(name).open({ id: 'chats', path }).read(cursor)];
    return {
      events: batches.flatMap(({ events }) => events),
      cursor: JSON.parse(JSON.stringify(batches.at(-1)?.cursor ?? null)),
    };
  }

  /** Puts the value in place of the row's nth field, at whatever depth that is. */
  const spoil = (row, nth, value) => JSON.stringify(JSON.parse(row), (key, old) => (key && nth-- === 0 ? value : old));

  test('reading in two goes gives the same as reading at once', () => {
    const { events } = eventsIn(bytes);
    const property = fc.property(fc.nat(bytes.length), (cut) => {
      const first = eventsIn(bytes.subarray(0, cut));
      expect([...first.events, ...eventsIn(bytes, first.cursor ?? undefined).events]).toEqual(events);
    });
    fc.assert(property, RUNS);
  });

  test('a row of garbage changes nothing', () => {
    const { events } = eventsIn(bytes);
    const property = fc.property(
      fc.nat(rows.length),
      fc.oneof(fc.string({ unit: 'binary' }), fc.json()),
      (at, garbage) => {
        expect(eventsIn(`${rows.toSpliced(at, 0, garbage).join('\n')}\n`).events).toEqual(events);
      },
    );
    fc.assert(property, RUNS);
  });

  test('fields of any type still give well-formed activity', () => {
    const property = fc.property(fc.infiniteStream(fc.nat(30)), fc.jsonValue({ maxDepth: 2 }), (fields, value) => {
      const fold = new Fold({}, []);
      const { events } = eventsIn(rows.map((row) => `${spoil(row, fields.next().value, value)}\n`).join(''));
      for (const event of events) fold.apply(event, 'log');
      for (const one of fold.entries.flatMap((entry) => activityOf(entry, 'id'))) {
        expect([typeof one.at, typeof (one.path ?? one.text)]).toEqual(['number', 'string']);
      }
    });
    fc.assert(property, RUNS);
  });
});

test('any tool input translates to actions with absolute paths', () => {
  const tool = fc.constantFrom(
    ...'Bash bash Write write Edit edit read apply_patch exec_command str_replace_editor'.split(' '),
  );
  const field = fc.constantFrom(
    ...'command cmd path file_path filePath content edits input patchText workdir'.split(' '),
  );
  const patch = fc.array(
    fc.constantFrom('*** Begin Patch', '*** Update File: a', '*** Add File: b', '*** Move to: c', '@@', '+x', '-y', ''),
  );
  const input = fc.dictionary(
    field,
    fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.string(),
      patch.map((lines) => lines.join('\n')),
    ),
  );
  const property = fc.property(fc.constantFrom(...AGENTS), tool, input, (agent, name, given) => {
    for (const action of agent.translate(name, given, scratch)) expect(action.path ?? action.cwd).toMatch(/^\//);
  });
  fc.assert(property, { ...RUNS, numRuns: 1000 });
});
