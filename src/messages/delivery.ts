import type { Config } from '../config/config.ts';
import { isObject } from '../model/json.ts';
import type { SessionId } from '../model/session.ts';
import type { Repository } from '../model/worktree.ts';
import { appendNote, asNote, type Note } from './board.ts';
import { type Entry, isEntry, isWriterName } from './channel-entry.ts';
import { channelsOf } from './channel-folder.ts';
import { appendEntry } from './channel.ts';
import { deposit, markRead } from './inbox-files.ts';
import { isLetter, type Letter } from './letter.ts';
import { isArchived } from './rooms.ts';

/** One write to one place. */
export type Delivery =
  | { kind: 'note'; note: Note }
  | { kind: 'entry'; channel: string; writer: string; entry: Entry }
  /** A receipt says that the letter was read where the inbox could not be changed. */
  | { kind: 'letter' | 'receipt'; session: SessionId; letter: Letter };

export function isDelivery(value: unknown): value is Delivery {
  if (!isObject(value)) return false;
  switch (value.kind) {
    case 'note':
      return asNote(value.note) !== undefined;
    case 'entry':
      return typeof value.channel === 'string' && isWriterName(value.writer) && isEntry(value.entry);
    case 'letter':
    case 'receipt':
      return typeof value.session === 'string' && /^[^\p{Cs}]+$/u.test(value.session) && isLetter(value.letter);
    default:
      return false;
  }
}

/** Throws if it cannot be made. With `isRetry`, what an earlier try wrote is not written again. */
export function deliver(repository: Repository | undefined, config: Config, what: Delivery, isRetry: boolean): void {
  switch (what.kind) {
    case 'note':
      return appendNote(config, what.note, isRetry);
    case 'letter':
      return deposit(what.session, what.letter);
    case 'receipt':
      return markRead(what.session, what.letter);
    case 'entry': {
      // The outbox is written inside sandboxes and emptied outside them, so it cannot choose a folder.
      const channels = channelsOf(repository, config);
      const channel = channels.includes(what.channel) ? what.channel : channels[0];
      if (channel && !isArchived(channel))
        appendEntry(channel, what.writer, what.entry, isRetry || channel !== what.channel);
    }
  }
}
