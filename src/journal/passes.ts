// A pass lets one command through a rule: after a person's `allow`, after the agent has confirmed, or after a warning
// that later gates need not repeat. One command meets several gates, so a pass remembers where it was used.
import { join } from 'node:path';
import { keyOf } from '../files/key.ts';
import { readRecord, writeRecord } from '../files/records.ts';
import { attempt } from '../files/write.ts';
import type { SessionId } from '../model/session.ts';
import type { RuleName } from '../model/verdict.ts';
import type { Repository } from '../model/worktree.ts';
import { expireFiles, journalDir } from './folder.ts';

export interface Passage {
  callers: SessionId[];
  rule: RuleName;
  /** Names each thing at stake. A pass covers these and nothing else. */
  subjects: string[];
  gate: string;
  command: string;
}

export interface Pass extends Passage {
  grounds: 'allowed' | 'asked' | 'warned';
  at: number;
  uses: { gate: string; command: string }[];
}

const UNUSED_FOR = 3_600_000;
/** How long one command may take to get from its first gate to its last. */
const UNDER_WAY_FOR = 600_000;
/** The gates in the order in which a command meets them. Git's own hooks come last. */
const depthOf = (gate: string): number => (gate === 'agent' ? 0 : gate === 'shim' ? 1 : 2);

const passesDir = (repository: Repository): string => join(journalDir(repository), 'passes');
const passPath = (repository: Repository, { callers, rule }: Passage): string =>
  join(passesDir(repository), `${rule}-${keyOf(callers.join())}.json`);

export function grantPass(repository: Repository, passage: Passage, grounds: Pass['grounds']): boolean {
  expireFiles(passesDir(repository));
  return attempt(() => writeRecord(passPath(repository, passage), { ...passage, grounds, at: Date.now(), uses: [] }));
}

export function findPass(repository: Repository, passage: Passage): Pass | undefined {
  const pass = readRecord<Pass>(passPath(repository, passage));
  if (!Array.isArray(pass?.uses) || !Array.isArray(pass.subjects)) return undefined;
  const covered = new Set(pass.subjects);
  if (!passage.subjects.every((subject) => covered.has(subject))) return undefined;
  const age = Date.now() - pass.at;
  const [first] = pass.uses;
  if (!first)
    return age < UNUSED_FOR && (pass.grounds !== 'asked' || pass.command === passage.command) ? pass : undefined;
  const { gate, command } = passage;
  const isRepeat = pass.uses.some((use) => use.gate === gate && use.command === command);
  const isSameCommand = !isRepeat && (depthOf(gate) > depthOf(first.gate) || command === first.command);
  return age < UNDER_WAY_FOR && isSameCommand ? pass : undefined;
}

export function usePass(repository: Repository, pass: Pass, { gate, command }: Passage): void {
  attempt(() =>
    writeRecord(passPath(repository, pass), { ...pass, at: Date.now(), uses: [...pass.uses, { gate, command }] }),
  );
}
