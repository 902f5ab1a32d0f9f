// Brings one file's weave from its last version seen to what is on disk: edits first, then whatever explains the rest.
import type { SeenVersion } from '../../journal/versions.ts';
import type { Edit, Replacement } from '../../model/activity.ts';
import { subcommandOf } from '../../model/git-words.ts';
import type { Departed, Mark, Strand, Weave } from '../../model/weave.ts';
import { checkDeadline } from '../../platform/deadline.ts';
import { lineKey, linesOfBytes, sameLines } from '../weave/lines.ts';
import { applyReplacement, showsResult } from '../weave/replacements.ts';
import { rewrite, type Rewritten, type Writer } from '../weave/rewrite.ts';
import { isOwned, present, textsOf } from '../weave/weave.ts';
import { adoptReplacement, adoptWhole, CLOCK_SLACK, markOfEdit } from './adopt.ts';
import { type Circumstances, explain, type Explanation } from './explain.ts';
import { changeKey, returningAmong } from './returning.ts';

export interface Surroundings extends Circumstances {
  /** The owned changes that have left another file. */
  departedFrom: (path: string) => Departed[];
}

const linesOfContent = (content: string): string[] => linesOfBytes(Buffer.from(content));

function replacementsOf({ change }: Edit): Replacement[] {
  return 'replacements' in change ? change.replacements : [];
}

function hasLanded(edit: Edit, lines: string[], changedAt: number): boolean {
  const { change } = edit;
  if (changedAt < edit.at - CLOCK_SLACK) return false;
  if (change.kind === 'write') return sameLines(lines.map(lineKey), linesOfContent(change.content).map(lineKey));
  if (change.kind === 'delete') return lines.length === 0;
  return lines.length > 0 && replacementsOf(edit).every((replacement) => showsResult(lines, replacement));
}

export class Replay {
  weave: Weave;
  departed: Departed[];
  touched: Mark;
  readonly applied: string[] = [];
  /** Edits that can only be matched against the final version. */
  private readonly unplaced: { edit: Edit; replacement?: Replacement }[] = [];
  private readonly movedFrom: string[] = [];

  constructor(
    private readonly start: SeenVersion,
    private readonly surroundings: Surroundings,
  ) {
    ({ weave: this.weave, departed: this.departed, touched: this.touched } = start);
  }

  to(disk: string[]): this {
    const { touches, changedAt } = this.surroundings;
    this.explainAgain();
    for (const edit of touches) {
      checkDeadline();
      if (edit.kind !== 'edit') continue;
      const isNew = !this.start.applied.includes(edit.call);
      // A call without a result may be the very one that a gate is about to refuse.
      if (isNew && edit.endedAt === undefined && !hasLanded(edit, disk, changedAt)) continue;
      this.applied.push(edit.call);
      if (isNew) this.apply(edit);
    }
    const isEdited = this.touched !== this.start.touched;
    const differs = !sameLines(this.lines(), disk);
    if (differs || (!isEdited && changedAt !== this.start.changedAt)) {
      const explanation = explain(this.surroundings);
      if (!isEdited) this.touched = explanation.mark;
      if (differs) this.reconcile(disk, explanation);
    }
    for (const { edit, replacement } of this.unplaced) {
      this.weave = replacement ? adoptReplacement(this.weave, edit, replacement) : adoptWhole(this.weave, edit);
    }
    const isBack = new Set(this.departed.length > 0 ? this.weave.filter(({ mark }) => mark).map(changeKey) : []);
    this.departed = this.departed.map((one) => (isBack.has(changeKey(one)) ? { ...one, lost: false } : one));
    return this;
  }

  private lines(): string[] {
    return textsOf(present(this.weave));
  }

  private explainAgain(): void {
    const answers = new Map<number, Explanation>();
    const again = (mark: Mark, change: Strand): Mark => {
      const answer = answers.get(mark.at) ?? explain({ ...this.surroundings, since: Infinity, changedAt: mark.at });
      answers.set(mark.at, answer);
      return { ...answer.markFor(change), cosmetic: mark.cosmetic };
    };
    this.weave = this.weave.map((strand) =>
      strand.mark?.provisional ? { ...strand, mark: again(strand.mark, strand) } : strand,
    );
    if (this.touched.provisional) this.touched = this.start.touched = again(this.touched, { text: '' });
  }

  private apply(edit: Edit): void {
    const { change } = edit;
    const mark = (this.touched = markOfEdit(edit));
    const writer: Writer = { markFor: () => mark, targeted: change.kind === 'replace' };
    if (change.kind === 'move') this.movedFrom.push(change.from);
    if (change.kind === 'move' || change.kind === 'opaque') {
      this.unplaced.push({ edit });
      for (const replacement of replacementsOf(edit)) this.unplaced.push({ edit, replacement });
    } else if (change.kind === 'replace') {
      for (const replacement of change.replacements) this.replace(edit, replacement, writer);
    } else if (this.start.changedAt >= edit.at - CLOCK_SLACK && this.wasSeenAfter(edit)) {
      this.unplaced.push({ edit });
    } else {
      if (change.kind === 'write' && change.before !== undefined) this.catchUpBefore(edit, change.before);
      const lines = change.kind === 'write' ? linesOfContent(change.content) : [];
      const rewritten = this.rewriteReturning(this.unstashedBefore(edit), lines, writer);
      this.take(rewritten, { by: edit.session, lost: !this.movesAway(edit) });
    }
  }

  private wasSeenAfter(edit: Edit): boolean {
    return (edit.endedAt ?? Infinity) < this.start.changedAt || hasLanded(edit, this.lines(), this.start.changedAt);
  }

  private replace(edit: Edit, replacement: Replacement, writer: Writer): void {
    const lines = this.lines();
    // An insertion keeps the text that it looks for, so it would apply again to a version that already has it.
    const mayBeIn = this.start.seenAt === 0 || this.start.changedAt >= edit.at - CLOCK_SLACK;
    const isIn = mayBeIn && replacement.after.includes(replacement.before) && showsResult(lines, replacement);
    const result = isIn ? undefined : applyReplacement(lines, replacement);
    if (result) this.take(rewrite(this.weave, result.lines, writer, result.alignment), { by: edit.session });
    else this.unplaced.push({ edit, replacement });
  }

  /** The log has the text that a write replaced, so what was there already is not the writer's. */
  private catchUpBefore(edit: Edit, before: string | null): void {
    const lines = before === null ? [] : linesOfContent(before);
    if (sameLines(lines.map(lineKey), this.lines().map(lineKey))) return;
    const touches = this.surroundings.touches.filter(({ at }) => at < edit.at);
    const changedAt = edit.at - 2 * CLOCK_SLACK;
    this.reconcile(lines, explain({ ...this.surroundings, touches, changedAt, exists: before !== null }));
  }

  /** With no look between a `stash pop` and a write of the whole file, what came back is still not the writer's. */
  private unstashedBefore({ at }: Edit): Departed[] {
    const stashed = this.departed.filter(({ lost, stashedBy }) => lost && stashedBy);
    const commands = stashed.length > 0 ? this.surroundings.sessions.commandsBetween(this.start.seenAt, at) : [];
    const unstashes = ({ args }: { args: string[] }): boolean =>
      subcommandOf(args) === 'stash' && (args.includes('pop') || args.includes('apply'));
    return commands.some(({ effects }) => effects.git.some(unstashes)) ? stashed : [];
  }

  private movesAway({ session, call, change }: Edit): boolean {
    if (change.kind !== 'delete' || !this.weave.some(isOwned)) return false;
    const isTheMove = (other: Edit): boolean => other.call === call && other.change.kind === 'move';
    return this.surroundings.sessions.activity(session).some((other) => other.kind === 'edit' && isTheMove(other));
  }

  private reconcile(lines: string[], explanation: Explanation): void {
    const { path, departedFrom } = this.surroundings;
    const isLost = ({ lost, by, mark, stashedBy }: Departed): boolean =>
      lost && (!!stashedBy || !by || !mark.owners.includes(by));
    const mayReturn = (one: Departed): boolean =>
      isLost(one) && (explanation.restores || explanation.mark.evidence === 'timing');
    const movedHere = [...this.movedFrom, ...explanation.sources]
      .flatMap(departedFrom)
      .filter(({ removed }) => !removed);
    const rewritten = this.rewriteReturning([...this.departed.filter(mayReturn), ...movedHere], lines, explanation);
    const { by, command } = explanation;
    const isMoved =
      lines.length === 0 && command?.effects.targets.some(({ from }) => from && `${path}/`.startsWith(`${from}/`));
    this.take(rewritten, { by, command: command?.text, lost: !isMoved });
  }

  private rewriteReturning(candidates: Departed[], lines: string[], writer: Writer): Rewritten {
    const returning = returningAmong(candidates, lines);
    const back = new Set<Departed>();
    const markFor: Writer['markFor'] = (change, counterpart) => {
      const known = returning.get(changeKey(change))?.shift();
      if (known) back.add(known);
      return known?.mark ?? writer.markFor(change, counterpart);
    };
    const rewritten = rewrite(this.weave, lines, { targeted: writer.targeted, markFor });
    this.departed = this.departed.filter((one) => !back.has(one));
    return rewritten;
  }

  private take({ weave, gone, superseded }: Rewritten, { by, command, lost = true }: Partial<Departed>): void {
    this.weave = weave;
    const when = { lastSeenAt: this.start.seenAt, at: Date.now() };
    const departed = [...gone]
      .filter(isOwned)
      .map((one) => ({ ...one, ...when, by, command, lost: lost && !superseded.has(one) }));
    this.departed = this.departed.concat(departed);
  }
}
