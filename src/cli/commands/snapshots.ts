import { AGENT_NAMES } from '../../agents/index.ts';
import { type Fate, fateOf } from '../../alerts/loss-judge.ts';
import { loadConfig } from '../../config/load.ts';
import { worktreeOf } from '../../git/locate.ts';
import { Failure } from '../../model/failure.ts';
import type { SessionId } from '../../model/session.ts';
import { ago, clip, printable } from '../../model/text.ts';
import type { Repository } from '../../model/worktree.ts';
import { realPath, shortPath } from '../../platform/paths.ts';
import { loadSessions } from '../../sessions/load.ts';
import type { Sessions } from '../../sessions/sessions.ts';
import { type Content, isText } from '../../snapshots/content.ts';
import { historiesOf, type History, type SavedVersion, successorOf, versionWithId } from '../../snapshots/history.ts';
import type { Destruction } from '../../snapshots/store.ts';
import { isNothing } from '../../snapshots/uncommitted-work.ts';
import { sessionName } from '../../wording/names.ts';
import { currentRepository, type Register } from '../command.ts';
import { answer, colours, table } from '../output.ts';
import { repositoryHolding, shownPath, spellingsOf } from '../saved-paths.ts';

interface Row {
  id: string;
  at: number;
  path: string;
  kind: Content['kind'];
  size: number;
  owners: SessionId[];
  state: Fate | 'damaged';
  destroyed?: Partial<Destruction>;
  /** It was saved from the index. */
  staged?: true;
}

/** Without a path the text lists this many versions, and all that are lost. */
const MOST_LISTED = 30;

function rowOf(history: History, version: SavedVersion): Row {
  const { id, at, owners, content } = version;
  const state = fateOf(history, version);
  const next = successorOf(history, version);
  const suspect = next?.owners.find((owner) => !owners.includes(owner));
  const destroyed =
    state === 'lost' || state === 'restored' ? (version.destruction ?? { at: next?.at, by: suspect }) : undefined;
  const staged = version.staged ? true : undefined;
  return {
    id,
    at,
    path: history.path,
    kind: content.kind,
    size: content.bytes.length,
    owners,
    state,
    destroyed,
    staged,
  };
}

const rowsOf = (history: History): Row[] => [
  ...[...history.versions, ...history.staged]
    .filter(({ work }) => !isNothing(work))
    .map((version) => rowOf(history, version)),
  ...history.damaged.map(({ id, at, path, kind, size, owners }): Row => ({
    id,
    at,
    path,
    kind,
    size,
    owners,
    state: 'damaged',
  })),
];

function describeState(sessions: Sessions, { state, destroyed }: Row): string {
  if (!destroyed) return state;
  const who = destroyed.by === undefined ? '' : ` by ${sessionName(sessions, destroyed.by)}`;
  const how = destroyed.command === undefined ? '' : `: ${printable(clip(destroyed.command, 60))}`;
  const loss = `lost${destroyed.at === undefined ? '' : ` ${ago(destroyed.at)}`}${who}${how}`;
  return state === 'lost' ? colours.red(loss) : `restored (${loss})`;
}

function describeRows(repository: Repository, rows: Row[], isWhole: boolean): string {
  if (rows.length === 0) return 'No snapshots.';
  const config = loadConfig(AGENT_NAMES, worktreeOf(realPath('.')));
  const sessions = loadSessions(config, { repository, everything: true });
  const shown = rows.filter(({ state }, index) => isWhole || index < MOST_LISTED || state === 'lost');
  const cells = shown.map((row) => [
    row.id,
    ago(row.at),
    shownPath(row.path) + (row.kind === 'absent' ? ' (deleted)' : row.staged ? ' (staged)' : ''),
    row.owners.map((owner) => sessionName(sessions, owner)).join(', ') || 'unowned',
    describeState(sessions, row),
  ]);
  const more =
    shown.length < rows.length ? `\n${rows.length - shown.length} more: name a path to see all of its versions.` : '';
  return table([['ID', 'SAVED', 'FILE', 'WHOSE', 'STATE'].map(colours.dim), ...cells]) + more;
}

async function diffOf({ root, path }: History, { base, content }: SavedVersion): Promise<string> {
  const { createTwoFilesPatch, FILE_HEADERS_ONLY } = await import('diff');
  const name = printable(shortPath(root, path));
  if ([base, content].some((one) => one.kind === 'file' && !isText(one))) return `Binary file ${name} differs\n`;
  const label = (side: string, { kind }: Content): string => (kind === 'absent' ? '/dev/null' : `${side}/${name}`);
  const [before, after] = [base.bytes.toString(), content.bytes.toString()];
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY, stripTrailingCr: true, timeout: 10_000 };
  const patch = createTwoFilesPatch(
    label('a', base),
    label('b', content),
    before,
    after,
    undefined,
    undefined,
    options,
  );
  return patch ?? `${name} differs too much to show\n`;
}

function paint(line: string): string {
  const text = line.split('\t').map(printable).join('\t');
  return line.startsWith('+') ? colours.green(text) : line.startsWith('-') ? colours.red(text) : text;
}

async function show(typed: string | undefined, options: { json?: boolean; diff?: string }): Promise<void> {
  const repository = typed === undefined ? currentRepository() : repositoryHolding(typed);
  const histories = historiesOf(repository, typed === undefined ? undefined : spellingsOf(typed));
  if (options.diff === undefined) {
    const rows: Row[] = [];
    for (const history of histories) rows.push(...rowsOf(history));
    rows.sort((a, b) => b.at - a.at);
    return answer(options, rows, () => describeRows(repository, rows, typed !== undefined));
  }
  const diffs: { path: string; diff: string }[] = [];
  for (const history of histories) {
    const version = versionWithId(history, options.diff);
    if (version) diffs.push({ path: history.path, diff: await diffOf(history, version) });
  }
  if (diffs.length === 0)
    throw new Failure('failed', `there is no snapshot ${options.diff}${typed ? ` of ${typed}` : ''}.`, [
      '`elbowroom snapshots` lists them.',
    ]);
  answer(options, diffs, () => diffs.flatMap(({ diff }) => diff.replace(/\n$/, '').split('\n').map(paint)).join('\n'));
}

export const snapshots: Register = (program) => {
  program
    .command('snapshots')
    .description('list saved versions of uncommitted files: when, whose, and what destroyed them')
    .argument('[path]', 'only this file or folder')
    .option('--diff <id>', 'show what that snapshot had changed since its commit')
    .option('--json', 'print JSON')
    .action(show);
};
