// Collects the steps of one decision, for `check --explain` and ELBOWROOM_DEBUG. Unless it is on, it does nothing.
import type { Footprint } from '../model/footprint.ts';
import type { Facts } from '../rules/rule.ts';
import { relationsOf } from '../sessions/caller/relations.ts';
import * as say from '../wording/explanation.ts';
import type { Context } from './context.ts';
import type { MatchWithPass } from './decision.ts';

export class Trace {
  readonly steps: say.Step[] = [];
  private lastAt = Date.now();

  constructor(readonly isOn: boolean) {}

  footprints(footprints: Footprint[]): void {
    this.add('footprint', () => footprints.map(say.describeFootprint));
  }

  sessions({ sessions, caller }: Context): void {
    this.add('caller', () => [say.describeCaller(sessions, caller)]);
    this.add('peers', () => {
      const { isForeign } = relationsOf(sessions, caller);
      const peers = sessions.all.filter(({ id, status }) => status !== 'ended' && isForeign([id]));
      return peers.map((peer) => say.describePeer(sessions, peer));
    });
  }

  owners({ sessions }: Context, facts: Facts[]): void {
    this.add('owners', () =>
      facts.flatMap(({ taken, discarded, overwritten, footprint }) =>
        say.describeOwnership(sessions, footprint.worktree?.root, [...taken(), ...discarded(), ...overwritten()]),
      ),
    );
  }

  match({ rule, action, pass }: MatchWithPass): void {
    this.add('rule', () => [say.describeMatch(rule, action, pass?.grounds)]);
  }

  done(): void {
    if (this.steps.every(({ name }) => name !== 'rule')) this.add('rule', () => []);
    else this.add('answer', () => [say.ANSWER_STEP]);
  }

  /** A step's time is all that has passed since the one before it. */
  private add(name: say.Step['name'], describe: () => string[]): void {
    if (!this.isOn) return;
    const lines = describe();
    const now = Date.now();
    this.steps.push({ name, milliseconds: now - this.lastAt, lines });
    this.lastAt = now;
  }
}
