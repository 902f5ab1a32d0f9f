// What an inbox holds.
import { isObject } from '../model/json.ts';
import type { SessionId } from '../model/session.ts';

export interface Sender {
  /** The inbox that answers go to. Absent if the sender could not be identified. */
  address?: SessionId;
  /** Such as `codex 019a4b2c`. */
  name: string;
}

export interface Letter {
  /** Sorts by time. */
  id: string;
  at: number;
  text: string;
  /** Absent on elbowroom's own warnings, whose text is ready-worded. */
  from?: Sender;
}

const isSender = (value: unknown): value is Sender =>
  isObject(value) && typeof value.name === 'string' && ['string', 'undefined'].includes(typeof value.address);

export const isLetter = (value: unknown): value is Letter =>
  isObject(value) &&
  typeof value.id === 'string' &&
  /^[\w-]+$/.test(value.id) &&
  typeof value.at === 'number' &&
  typeof value.text === 'string' &&
  (value.from === undefined || isSender(value.from));
