import { AGENT_NAMES } from '../agents/index.ts';
import { DEFAULTS } from '../config/config.ts';
import { loadConfigOrDefaults } from '../config/load.ts';
import { uniqueName } from '../files/write.ts';
import type { SessionId } from '../model/session.ts';
import type { Repository } from '../model/worktree.ts';
import { takeLetter, waitingLetters } from './inbox-files.ts';
import { type Letter, type Sender } from './letter.ts';
import { flushOutbox, hasParcels, post, type Posted } from './outbox.ts';

/** Agents cut a hook's output short. What does not fit waits for the next tool call. */
const CHARACTERS_AT_ONCE = 8000;

/** No setting bears on where a letter goes, so the defaults serve. */
export function postLetter(
  repository: Repository | undefined,
  session: SessionId,
  { text, from, key }: { text: string; from?: Sender; key?: string },
): Posted {
  const letter: Letter = { id: uniqueName(), at: Date.now(), text, from };
  return post(repository, DEFAULTS, [{ kind: 'letter', session, letter }], key);
}

/** Queues one of elbowroom's own warnings, ready-worded, once per key. Never throws for input or output. */
export function tell(repository: Repository, session: SessionId, { key, text }: { key: string; text: string }): void {
  postLetter(repository, session, { text, key: `warning ${session} ${key}` });
}

/** The waiting warnings and messages, worded for the model. Each is returned once, whoever asks at the same time. */
export function takeInbox(
  session: SessionId,
  repository: Repository | undefined,
  wordLetter: (letter: Letter) => string,
): string[] {
  if (repository && hasParcels(repository)) flushOutbox(repository, loadConfigOrDefaults(AGENT_NAMES).config);
  const taken: string[] = [];
  for (const letter of waitingLetters(session)) {
    const worded = wordLetter(letter);
    if (taken.length > 0 && [...taken, worded].join('\n').length > CHARACTERS_AT_ONCE) break;
    if (takeLetter(session, letter)) taken.push(worded);
  }
  return taken;
}
