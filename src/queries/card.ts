// A session as text. Every line starts with our own words, so that a session's cannot pass for elbowroom's.
import picocolors from 'picocolors';
import type { Session } from '../model/session.ts';
import { ago, clip, printable, quoted, shellCommand } from '../model/text.ts';
import { shortPath } from '../platform/paths.ts';
import type { Listings } from './registries/listings.ts';
import { type FileDeed, type GitDeed, gitIn, readsIn, writesIn } from './touched-files.ts';
import type { Viewer } from './viewer.ts';

export type Colours = ReturnType<typeof picocolors.createColors>;
export const PLAIN: Colours = picocolors.createColors(false);

type Row = [label: string, value: string | undefined];

const LABEL_WIDTH = 'last request'.length;
const STATUS_COLOUR = { busy: 'yellow', idle: 'green', ended: 'dim' } as const;

export const gitText = ({ args }: Pick<GitDeed, 'args'>): string => clip(shellCommand(['git', ...args]), 160);

const callText = ({ tool, summary, since }: NonNullable<Session['inFlight']>): string =>
  `${tool}${summary && ` ${quoted(summary)}`}, started ${ago(since)}`;

export function card(viewer: Viewer, session: Session, rows: Row[], colours: Colours): string {
  const { agent, id, status, title, cwd, parent, inFlight, lastActiveAt, lastPrompt, lastReply } = session;
  const heading = [
    colours.bold(printable(`${agent} ${id}`)),
    id === viewer.me?.id && colours.cyan('(you)'),
    colours[STATUS_COLOUR[status]](status),
    colours.dim(`active ${ago(lastActiveAt)}`),
  ];
  const all: Row[] = [
    ['title', title && quoted(title)],
    ['workspace', cwd],
    ['started by', parent],
    ['running', inFlight && callText(inFlight)],
    ['last request', lastPrompt && quoted(lastPrompt)],
    ['last reply', lastReply && quoted(lastReply)],
    ...rows,
  ];
  const lines = all.flatMap(([label, value]) =>
    value ? `  ${colours.dim(label.padEnd(LABEL_WIDTH))}  ${printable(value)}` : [],
  );
  return [heading.filter(Boolean).join('  '), ...lines].join('\n');
}

export const listingRows = ({ coms, aoe, herdr }: Listings): Row[] => [
  ['coms', coms && quoted(coms.name)],
  ['aoe', aoe && `${aoe.id}${aoe.profile ? `, profile ${aoe.profile}` : ''}`],
  ['herdr', herdr && `pane ${herdr.pane}, ${herdr.state}`],
];

/** The last `limit` writes, reads and git commands, each with its time. */
export function deedRows({ sessions }: Viewer, { id, cwd }: Session, limit: number): Row[] {
  const activity = sessions.activity(id);
  const file = ({ path }: FileDeed): string => shortPath(cwd, path);
  const git = (deed: GitDeed): string =>
    `${gitText(deed)}${deed.cwd === cwd ? '' : ` (in ${shortPath(cwd, deed.cwd)})`}`;
  const latest = <Deed extends { at: number }>(label: string, deeds: Deed[], word: (deed: Deed) => string): Row[] => [
    [label, deeds.length > limit ? `(${deeds.length - limit} earlier)` : undefined],
    ...deeds.slice(-limit).map((deed): Row => [label, `${word(deed)}, ${ago(deed.at)}`]),
  ];
  return [
    ...latest('wrote', writesIn(activity), file),
    ...latest('read', readsIn(activity), file),
    ...latest('ran', gitIn(activity), git),
  ];
}

/** The last `count` prompts, replies and tool calls, in order. */
export function stepRows({ sessions }: Viewer, { id, cwd }: Session, count: number): Row[] {
  return sessions
    .activity(id)
    .slice(-count)
    .map((step) => [
      ago(step.at),
      `${step.kind} ${'path' in step ? shortPath(cwd, step.path) : quoted(step.text, 120)}`,
    ]);
}
