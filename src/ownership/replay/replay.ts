// Brings one file's weave from its last version seen to what is on disk: edits first, then whatever explains the rest.
import type { OwnRewrite } from '../../journal/own-rewrites.ts';
import type { SeenVersion } from '../../journal/versions.ts';
import type { Edit, Replacement, Touch } from '../../model/activity.ts';
import { clip } from '../../model/text.ts';
import type { Departed, Mark, Strand, Weave } from '../../model/weave.ts';
import { checkDeadline } from '../../platform/deadline.ts';
import type { Sessions } from '../../sessions/sessions.ts';
import type { Alignment } from '../weave/align.ts';
import { sameLines } from '../weave/lines.ts';
import { withoutReplaced } from '../weave/replaced.ts';
import { applyReplacement, showsResult } from '../weave/replacements.ts';
import { rewrite, type Rewritten } from '../weave/rewrite.ts';
import { isOwned, isSomebodys, present, textsOf } from '../weave/weave.ts';
import type { Writer } from '../weave/writer.ts';
import { adoptReplacement, adoptWhole, markOfEdit } from './adopt.ts';
import {
  hasLanded,
  isHalfOfMove,
  linesOfContent,
  replacementsOf,
  sameButForLayout,
  unstashedBetween,
} from './edits.ts';
import { explain, explainOwnRewrite, type Explanation } from './explain.ts';
import type { Unexplained } from './naming-commands.ts';
import { reviser } from './provisional.ts';
import { changeKey, lentTo, returningAmong, returningWith } from './returning.ts';
import { CLOCK_SLACK, LOG_DELAY, type Timeline } from './timeline.ts';
import { wordsChangedBetween } from './told.ts';
import { droppedInTouchUp } from './touch-ups.ts';

/** Enough to tell a session which command it was. A heredoc can be as long as the file. */
const LONGEST_COMMAND = 500;

export interface ReplayInput {
  sessions: Sessions;
  timeline: Timeline;
  /** What touched the file since it was last seen. */
  touches: Touch[];
  changedAt: number;
  modifiedAt?: number;
  ownRewrite: () => OwnRewrite | undefined;
  otherFile: (path: string) => { weave: Weave; departed: Departed[] };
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
    private readonly input: ReplayInput,
  ) {
    const revise = reviser(input.timeline, (changedAt) => {
      const versions = [start.weave.filter(({ mark, removed }) => removed || !mark), present(start.weave)];
      return this.explain(versions.map(textsOf), { since: changedAt - LOG_DELAY, changedAt, modifiedAt: undefined });
    });
    this.weave = start.weave.map((one) => (one.mark?.provisional ? { ...one, mark: revise(one.mark, one) } : one));
    this.touched = revise(start.touched, { text: '' });
    this.departed = start.departed;
  }

  to(disk: string[]): this {
    const { touches, changedAt } = this.input;
    const touchedBefore = this.touched;
    for (const edit of touches) {
      checkDeadline();
      if (edit.kind !== 'edit') continue;
      const isNew = !this.start.applied.includes(edit.call);
      // A call without a result may be the very one that a gate is about to refuse.
      if (isNew && edit.endedAt === undefined && !hasLanded(edit, disk, changedAt)) continue;
      this.applied.push(edit.call);
      if (isNew) this.apply(edit);
    }
    const isEdited = this.touched !== touchedBefore;
    const differs = !sameLines(this.lines(), disk);
    if (differs || (!isEdited && changedAt !== this.start.changedAt)) {
      const explanation = this.orOwnRewrite(this.explain([this.lines(), disk], { exists: disk.length > 0 }));
      if (!isEdited) this.touched = explanation.mark;
      if (differs) this.reconcile(disk, explanation);
    }
    for (const { edit, replacement } of this.unplaced) {
      this.weave = replacement ? adoptReplacement(this.weave, edit, replacement) : adoptWhole(this.weave, edit);
    }
    const changes = this.departed.length > 0 ? withoutReplaced(this.weave).filter(({ mark }) => mark) : [];
    const isBack = new Set(changes.map(changeKey));
    this.departed = this.departed.map((one) =>
      one.lost && isBack.has(changeKey(one)) ? { ...one, lost: false } : one,
    );
    return this;
  }

  private lines(): string[] {
    return textsOf(present(this.weave));
  }

  private orOwnRewrite(usual: Explanation): Explanation {
    const { ownRewrite, changedAt } = this.input;
    const own = ownRewrite();
    const covers = own && changedAt >= own.at - CLOCK_SLACK && changedAt <= own.until;
    return covers ? explainOwnRewrite(own, changedAt, usual) : usual;
  }

  private explain([olds = [], news = []]: string[][], facts: Partial<Unexplained>, isTimeKnown = true): Explanation {
    const { path, seenAt: since, changedAt: previousAt } = this.start;
    const { touches, changedAt, modifiedAt, timeline } = this.input;
    const isNamed = touches.some(({ kind }) => kind === 'command');
    const changedWords = isNamed ? wordsChangedBetween(olds, news) : new Set<string>();
    const seenCalls = new Set(isNamed ? this.start.weave.map(({ mark }) => mark?.edit) : []);
    const change = { path, touches, since, previousAt, seenCalls, changedAt, modifiedAt, exists: true, changedWords };
    return explain({ ...change, ...facts }, timeline, isTimeKnown);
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
      this.writeWhole(edit, change.kind === 'write' ? linesOfContent(change.content) : [], writer);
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
    if (!result) return void this.unplaced.push({ edit, replacement });
    const returning = returningAmong([], lentTo(edit.session, this.departed), result.lines);
    this.accept(this.rewrite(result.lines, writer, returning, result.alignment), { by: edit.session });
  }

  private writeWhole(edit: Edit, lines: string[], writer: Writer): void {
    const { sessions } = this.input;
    // With no look between a `stash pop` and this write, what the pop brought back is still not the writer's.
    const stashed = this.departed.filter(({ lost, stashedBy }) => lost && stashedBy);
    const popped = stashed.length > 0 && unstashedBetween(sessions, this.start.seenAt, edit.at) ? stashed : [];
    const returning = returningAmong(popped, lentTo(edit.session, this.departed), lines);
    const isMoved = this.weave.some(isOwned) && isHalfOfMove(sessions, edit);
    this.accept(this.rewrite(lines, writer, returning), { by: edit.session, lost: !isMoved });
  }

  /** The log has the text that a write replaced, so what was there already is not the writer's. */
  private catchUpBefore(edit: Edit, before: string | null): void {
    const lines = before === null ? [] : linesOfContent(before);
    if (sameButForLayout(lines, this.lines())) return;
    const touches = this.input.touches.filter(({ at }) => at < edit.at);
    const facts = { touches, changedAt: edit.at - 2 * CLOCK_SLACK, modifiedAt: undefined, exists: before !== null };
    this.reconcile(lines, this.explain([this.lines(), lines], facts, false));
  }

  /** Takes the weave to a version that no edit explains. */
  private reconcile(lines: string[], explanation: Explanation): void {
    const { cause, command } = explanation;
    const others = [...this.movedFrom, ...explanation.sources].map(this.input.otherFile);
    const rewritten = this.rewrite(lines, explanation, returningWith(explanation, this.departed, others, lines));
    for (const strand of droppedInTouchUp(this.weave, rewritten, explanation)) rewritten.superseded.add(strand);
    const leaves = ({ from }: { from?: string }): boolean => !!from && `${this.start.path}/`.startsWith(`${from}/`);
    const isMoved = lines.length === 0 && command?.effects.targets.some(leaves);
    const lost = !isMoved && cause !== 'elbowroom';
    this.accept(rewritten, { by: command?.session, command: command && clip(command.text, LONGEST_COMMAND), lost });
  }

  private rewrite(
    lines: string[],
    writer: Writer,
    returning: Map<string, Departed[]>,
    alignment?: Alignment,
  ): Rewritten {
    const back = new Set<Departed>();
    const formerMark = (change: Strand): Mark | undefined => {
      const known = returning.size > 0 ? returning.get(changeKey(change))?.shift() : undefined;
      if (known) back.add(known);
      return known?.mark;
    };
    const rewritten = rewrite(this.weave, lines, { ...writer, formerMark }, alignment);
    if (back.size > 0) this.departed = this.departed.filter((one) => !back.has(one));
    return rewritten;
  }

  private accept({ weave, gone, superseded }: Rewritten, { by, command, lost = true }: Partial<Departed>): void {
    this.weave = weave;
    const when = { lastSeenAt: this.start.seenAt, at: Date.now() };
    const departed = [...gone]
      .filter(isSomebodys)
      .map((one) => ({ ...one, ...when, by, command, lost: lost && !superseded.has(one) }));
    this.departed = this.departed.concat(departed);
  }
}
