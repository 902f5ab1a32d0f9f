// The names, arguments and defaults are those of agent-cross-session-mcp, so that this server can take its place.
import { z } from 'zod';
import { plural } from '../model/text.ts';
import { realPath } from '../platform/paths.ts';
import { announce, BOARD_LIMIT, describeNotes, listNotes } from '../queries/board.ts';
import { PLAIN } from '../queries/card.ts';
import { MAX_CHARACTERS } from '../queries/limits.ts';
import { describeOverlaps, findOverlaps, OVERLAP_DEFAULTS } from '../queries/overlaps.ts';
import { describeCaller, describePeers, describeSession, DETAIL_DEFAULTS, listPeers } from '../queries/peers.ts';
import { count, defineTool, minutes, type Tool } from './tool.ts';

const peers = defineTool({
  name: 'peers',
  description:
    'Lists the coding-agent sessions in this repository: workspace, busy or idle, the tool in flight, last request ' +
    'and reply, files touched and git commands. Yours is marked "(you)".',
  readOnly: true,
  input: {
    active_within_minutes: minutes(30),
    limit: count(8, 'How many sessions at most.'),
    include_dormant: z
      .boolean()
      .default(false)
      .describe('Also sessions that have been quiet for longer, or have ended.'),
    workspace: z.string().optional().describe('Only sessions whose folder contains this path or text.'),
  },
  need: ({ include_dormant: ended }) => ({ ended }),
  async run(viewer, { active_within_minutes: within, limit, include_dormant: dormant, workspace }) {
    const isInWorkspace = (cwd: string): boolean =>
      !workspace || cwd.includes(workspace) || `${cwd}/`.startsWith(`${realPath(viewer.cwd, workspace)}/`);
    const found = (await listPeers(viewer, { ended: dormant })).filter(({ session }) => isInWorkspace(session.cwd));
    const since = Date.now() - within * 60_000;
    const shown = found
      .filter(({ session }) => dormant || session.status === 'busy' || session.lastActiveAt >= since)
      .slice(0, limit);
    const more = found.length - shown.length;
    const hint = more > 0 ? `\n\nNot shown: ${plural(more, 'session')}. Raise limit or active_within_minutes.` : '';
    return describePeers(viewer, shown, PLAIN) + hint;
  },
});

const sessionDetail = defineTool({
  name: 'session_detail',
  description: 'Shows what one session has written, read and asked of git, and its latest steps.',
  readOnly: true,
  input: {
    session_id: z.string().describe('An id, or a unique prefix of one.'),
    limit: count(DETAIL_DEFAULTS.limit, 'How many writes, reads and git commands at most, of each.'),
    frames: count(DETAIL_DEFAULTS.steps, 'How many of its latest prompts, replies and tool calls to show.'),
  },
  need: ({ session_id: session }) => ({ session }),
  run: (viewer, { session_id: id, limit, frames }) =>
    describeSession(viewer, viewer.resolve(id), PLAIN, { limit, steps: frames }),
});

const overlaps = defineTool({
  name: 'overlaps',
  description: 'Lists shared workspaces, git commands that raced, and files that several sessions wrote.',
  readOnly: true,
  input: {
    active_within_minutes: minutes(OVERLAP_DEFAULTS.minutes),
    limit: count(OVERLAP_DEFAULTS.limit, 'How many of each kind at most.'),
  },
  need: ({ active_within_minutes: within }) => ({ ended: within > OVERLAP_DEFAULTS.minutes }),
  run: (viewer, { active_within_minutes: within, limit }) =>
    describeOverlaps(viewer, findOverlaps(viewer, { minutes: within, limit }), PLAIN),
});

const announceTool = defineTool({
  name: 'announce',
  description: 'Posts a note to the board that all sessions on this machine share. Nobody is interrupted.',
  input: { text: z.string().describe(`At most ${MAX_CHARACTERS} characters.`) },
  run: (viewer, { text }) => announce(viewer, text),
});

const board = defineTool({
  name: 'board',
  description: "Reads the board, newest first: sessions' notes and elbowroom's advisories.",
  readOnly: true,
  input: {
    limit: count(BOARD_LIMIT, 'How many notes at most.'),
    since_minutes: z.number().optional().describe('Only notes of the last so many minutes.'),
  },
  run: (viewer, { limit, since_minutes: since }) =>
    describeNotes(viewer, listNotes(viewer, { limit, minutes: since }), PLAIN),
});

const whoami = defineTool({
  name: 'whoami',
  description: 'Says which session you are.',
  readOnly: true,
  input: {},
  run: (viewer) => describeCaller(viewer, PLAIN),
});

export const CROSS_SESSION_TOOLS: Tool[] = [peers, sessionDetail, overlaps, announceTool, board, whoami];
