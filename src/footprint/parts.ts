import type { Footprint } from '../model/footprint.ts';

/** A footprint before it is tied to its intent. Its lists may be empty. */
export type FootprintParts = Omit<Footprint, 'intent'>;

/** Without its empty parts. Undefined if nothing is left. */
export function trimmed({ worktree, subcommand, ...parts }: FootprintParts): FootprintParts | undefined {
  const isEmpty = (part: (typeof parts)[keyof typeof parts]): boolean => {
    if (typeof part !== 'object') return part === undefined;
    if (Array.isArray(part)) return part.length === 0;
    if ('files' in part) return part.files.length === 0;
    if ('commits' in part) return part.commits.length === 0;
    return 'entries' in part && part.entries.length === 0;
  };
  const kept = Object.entries(parts).filter(([, part]) => !isEmpty(part));
  return kept.length > 0 ? { worktree, subcommand, ...Object.fromEntries(kept) } : undefined;
}
