import type { Config } from '../config/config.ts';
import type { SessionId } from '../model/session.ts';
import { clip } from '../model/text.ts';
import type { Repository } from '../model/worktree.ts';
import type { Entry } from './channel-entry.ts';
import { channelsOf } from './channel-folder.ts';
import type { Delivery } from './delivery.ts';
import { flushOutbox, post } from './outbox.ts';

const MAX_CHARACTERS = 8000;

export interface Advisory {
  /** Names the event, whoever reports it. */
  key: string;
  /** With evidence, and without prompts, titles or file contents. */
  text: string;
  cwd: string;
  session?: SessionId;
}

/** Posts to the board and the channels, once per key. False if it could not even be queued. Never throws for that. */
export function postAdvisory(repository: Repository, config: Config, advisory: Advisory): boolean {
  // Earlier ones go first, which also finishes an entry that a full disk cut short.
  flushOutbox(repository, config);
  const now = new Date();
  const text = clip(advisory.text, MAX_CHARACTERS);
  const entry: Entry = { at: now.toISOString(), type: 'FACT', to: [], body: text };
  const deliveries: Delivery[] = [
    { kind: 'note', note: { at: now.getTime(), sessionId: advisory.session ?? null, cwd: advisory.cwd, text } },
    ...channelsOf(repository, config).map((channel): Delivery => ({
      kind: 'entry',
      channel,
      writer: 'elbowroom',
      entry,
    })),
  ];
  return post(repository, config, deliveries, `advisory ${advisory.key}`).state !== 'failed';
}
