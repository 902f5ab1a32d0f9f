// A pass lets one command through a rule: after a person's `allow`, after the agent has confirmed, or after a warning
// that later gates need not repeat. One command meets several gates, so a pass remembers where it was used.
import { join } from 'node:path';
import { keyOf } from '../files/key.ts';
import { readRecord, writeRecord } from '../files/records.ts';
import { attempt } from '../files/write.ts';
import type { SessionId } from '../model/session.ts';
import type { RuleName } from '../model/verdict.ts';
import type { Repository } from '../model/worktree.ts';
import { listFolder } from '../platform/disk.ts';
import { pathIn } from '../platform/paths.ts';
import { expireFiles, journalDir } from './folder.ts';

interface Use {
  gate: string;
  command: string;
  /** The command only stages, which leaves the pass good for the commit that follows. */
  onlyStages?: boolean;
}

/** Who wants to do what. A pass is granted on these terms, and covers nothing else. */
export interface PassTerms extends Use {
  /** Empty for a person. */
  callers: SessionId[];
  rule: RuleName;
  /** Names each thing at stake. */
  subjects: string[];
  /** Set where not all were named: the pass then covers whatever was written before this time. */
  writtenBefore?: number;
  /** A pass for a command that destroys nothing does not cover one that does. */
  destroys?: boolean;
}

export interface Pass extends PassTerms {
  grounds: 'allowed' | 'asked' | 'warned';
  at: number;
  uses: Use[];
}

/** How long a pass, or a block that waits for one, lasts. */
export const PASS_LIFETIME = 3_600_000;
/** How long one command may take to get from its first gate to its last. */
const LONGEST_COMMAND = 600_000;
const STRONGEST_FIRST = ['allowed', 'asked', 'warned'];

/** The gates in the order in which a command meets them. Git's own hooks come last. */
const depthOf = (gate: string): number => (gate === 'agent' ? 0 : gate === 'shim' ? 1 : 2);

const passesDir = (repository: Repository): string => pathIn(journalDir(repository), 'passes');

/** A session has one pass for each rule, and besides that one for each command that a person has allowed. */
function passPath(repository: Repository, { callers, rule, grounds, command }: Pass): string {
  const suffix = grounds === 'allowed' ? `-${keyOf(command)}` : '';
  return join(passesDir(repository), `${rule}-${keyOf(callers.join())}${suffix}.json`);
}

/** Undefined if it could not be stored. */
export function grantPass(repository: Repository, terms: PassTerms, grounds: Pass['grounds']): Pass | undefined {
  const pass = { ...terms, grounds, at: Date.now(), uses: [] };
  expireFiles(passesDir(repository));
  return attempt(() => writeRecord(passPath(repository, pass), pass)) ? pass : undefined;
}

/** The passes that these callers were given or used in the last hour, the strongest first. */
export function listPasses(repository: Repository, callers: SessionId[]): Pass[] {
  const key = keyOf(callers.join());
  return listFolder(passesDir(repository))
    .flatMap(
      (name) =>
        (name.includes(key) && name.endsWith('.json') && readRecord<Pass>(join(passesDir(repository), name))) || [],
    )
    .filter(({ uses, subjects, at }) => [uses, subjects].every(Array.isArray) && Date.now() - at < PASS_LIFETIME)
    .sort((a, b) => STRONGEST_FIRST.indexOf(a.grounds) - STRONGEST_FIRST.indexOf(b.grounds));
}

/** A subject ends in the time at which its lines were written. */
export const subjectOf = (name: string, owners: SessionId[], at: number | undefined): string =>
  `${name} ${owners.join()} ${at}`;

function covers(pass: Pass, { rule, subjects, destroys }: PassTerms): boolean {
  const named = new Set(pass.subjects);
  const wasThere = (subject: string): boolean => Number(subject.split(' ').at(-1)) < (pass.writtenBefore ?? 0);
  const isWorse = destroys === true && pass.destroys === false;
  return pass.rule === rule && !isWorse && subjects.every((subject) => named.has(subject) || wasThere(subject));
}

function isUnspent(pass: Pass, { gate, command, onlyStages }: PassTerms): boolean {
  const uses = pass.uses.filter((use) => pass.grounds !== 'allowed' || onlyStages || !use.onlyStages);
  const [first] = uses;
  if (!first) return pass.grounds !== 'asked' || pass.command === command;
  const isRepeat = uses.some((use) => use.gate === gate && use.command === command);
  const isSameCommand = !isRepeat && (depthOf(gate) > depthOf(first.gate) || command === first.command);
  return isSameCommand && Date.now() - pass.at < LONGEST_COMMAND;
}

export const findPass = (passes: Pass[], terms: PassTerms): Pass | undefined =>
  passes.find((pass) => covers(pass, terms) && isUnspent(pass, terms));

export function usePass(repository: Repository, pass: Pass, { gate, command, onlyStages }: PassTerms): void {
  const uses = [...pass.uses, { gate, command, onlyStages }];
  attempt(() => writeRecord(passPath(repository, pass), { ...pass, at: Date.now(), uses }));
}
