// Which commands were running in a worktree when a file changed.
import { worktreeOf } from '../../git/locate.ts';
import type { Command, Touch } from '../../model/activity.ts';
import { subcommandOf } from '../../model/git-words.ts';
import type { Mark } from '../../model/weave.ts';
import type { Worktree } from '../../model/worktree.ts';
import { isWithin } from '../../platform/paths.ts';
import type { Sessions } from '../../sessions/sessions.ts';
import { madeBy } from '../weave/marks.ts';

/** File times come from a coarser clock than log times. */
export const CLOCK_SLACK = 12;

const MINUTE = 60_000;
/** A longer command owns nothing by timing, since a person may well have saved a file meanwhile. */
const LONGEST_TIMED = MINUTE;
/** No log says when a program that was left in the background ends, so it is taken to run this long. */
const DETACHED_RUN = 5 * MINUTE;
/** Rows this much older than a look may still have reached the log after it. */
export const LATE_ROWS = 10_000;
/** A log row is seldom later than this. */
export const LOG_DELAY = 2000;
/** Git commands that put changes into files without naming them. */
const CHECKS_OUT = new Set(['am', 'checkout', 'cherry-pick', 'merge', 'pull', 'rebase', 'revert', 'stash', 'switch']);

export const ranAt = ({ at, endedAt }: Touch, time: number): boolean =>
  time >= at - CLOCK_SLACK && time <= (endedAt ?? Infinity) + CLOCK_SLACK;

export const checksOut = ({ effects }: Command): boolean =>
  effects.git.some(({ args }) => CHECKS_OUT.has(subcommandOf(args)));

/** The commands around one minute, and those of them that ran in the worktree. */
interface Minute {
  all: Command[];
  here: Command[];
}

export class Timeline {
  /** Thousands of files may ask about one moment, so the logs are asked once for each minute. */
  private readonly byMinute = new Map<number, Minute>();

  /**
   * @param readAt when the logs were read. On a busy machine, files are read seconds later.
   * @param worktree absent for files outside repositories, where timing proves nothing
   */
  constructor(
    private readonly sessions: Sessions,
    private readonly readAt: number,
    private readonly worktree?: Worktree,
  ) {}

  /** The short foreground command that could write at that time, unless another session had one running too. */
  soleWriterAt(time: number): Command | undefined {
    const writers = this.around(time).filter(
      (command) => ranAt(command, time) && !command.background && (command.effects.couldWrite || checksOut(command)),
    );
    const last = writers.findLast(({ at, endedAt }) => (endedAt ?? Date.now()) - at < LONGEST_TIMED);
    return last && writers.every(({ session }) => this.sessions.areKin(session, last.session)) ? last : undefined;
  }

  /** Whether no session's command was running, so that a change at that time is a person's. */
  isQuietAt(time: number): boolean {
    const mayStillRun = ({ at, background, effects }: Command): boolean =>
      (background || effects.detaches) && at <= time && time - at < DETACHED_RUN;
    return Boolean(this.worktree) && !this.around(time).some((one) => ranAt(one, time) || mayStillRun(one));
  }

  /** Whether the logs show every command that had begun by that time. */
  isLoggedAt(time: number): boolean {
    return this.readAt - time >= LOG_DELAY;
  }

  /** Whether the logs have had their last word about that time. */
  isSettledAt(time: number): boolean {
    const isOpen = (command: Command): boolean => !command.endedAt && !command.background && ranAt(command, time);
    return this.isLoggedAt(time) && !this.around(time).some(isOpen);
  }

  /** The command behind a mark, wherever it ran. A call that was refused is none. */
  makerOf({ at, edit, writer }: Mark): Command | undefined {
    return this.minuteOf(at).all.find((one) => one.session === writer && madeBy(one).edit === edit);
  }

  private around(time: number): Command[] {
    return this.minuteOf(time).here;
  }

  private minuteOf(time: number): Minute {
    const start = time - (time % MINUTE);
    const known = this.byMinute.get(start);
    if (known) return known;
    const all = this.sessions.commandsBetween(start - DETACHED_RUN, start + MINUTE + CLOCK_SLACK);
    const here = all.filter(({ cwd, effects }) => [cwd, ...effects.folders].some((folder) => this.isHere(folder)));
    this.byMinute.set(start, { all, here });
    return { all, here };
  }

  private isHere(folder: string): boolean {
    const root = this.worktree?.root;
    return root !== undefined && isWithin(root, folder) && worktreeOf(folder)?.root === root;
  }
}
