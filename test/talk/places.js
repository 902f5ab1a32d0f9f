// Where a world's notices end up.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseBoard } from '../../src/messages/board.ts';
import { parseEntries } from '../../src/messages/channel-entry.ts';

export const DATA = '../home/.local/share/elbowroom';
export const BOARD = `${DATA}/board.jsonl`;

export const list = (world, folder) => (existsSync(world.path(folder)) ? readdirSync(world.path(folder)).sort() : []);

export const boardTexts = (world, board = BOARD) => parseBoard(world.text(board)).map(({ text }) => text);

export const ownChannel = (world) => join(DATA, 'channels', list(world, `${DATA}/channels`)[0] ?? 'none');

export const advisoryTexts = (world, channel = ownChannel(world)) =>
  parseEntries(world.text(`${channel}/elbowroom.md`)).map(({ body }) => body);

export const configure = (world, settings) =>
  world.put('../home/.config/elbowroom/config.json', JSON.stringify(settings));

export const boardLine = (text, more) =>
  `${JSON.stringify({ at: Date.now(), sessionId: null, cwd: null, text, ...more })}\n`;
