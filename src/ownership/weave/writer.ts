import type { Mark, Strand } from '../../model/weave.ts';

/** Whoever took a file from one version to the next. */
export interface Writer {
  /** Whose a new change is. `counterpart` is the line that it replaced, or that replaced it. */
  markFor(change: Strand, counterpart?: string): Mark;
  /** It names the lines that it changes, so a line in the place of another is a rewrite of that line. */
  targeted: boolean;
  /** It is a person, whose new line in the place of an old one is that line changed, however little they resemble. */
  isByHand?: boolean;
  /** It makes the new file from the old one, so what follows a touched-up line may be the rest of that line. */
  reworks?: boolean;
  /** The mark that a change had before it went away, if this write puts it back. */
  formerMark?(change: Strand): Mark | undefined;
  /** The mark of a line that the writer only touched up. Undefined if the new text is the writer's own. */
  touchUp?(mark: Mark, text: string, counterpart?: string): Mark | undefined;
}
