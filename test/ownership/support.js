import { existsSync } from 'node:fs';
import { DEFAULTS } from '../../src/config/config.ts';
import { Ownership } from '../../src/ownership/ownership.ts';
import { load } from '../support/sessions-in-process.js';
import { expect } from '../support/test.js';

const place = ({ kind, line }) => ({ added: `+${line}`, removed: `-${line}`, file: 'file' })[kind];

/** Each change as `+3 ann`, `-3 ann+bob`, `+4 ann+person` or `file nobody`. `names` has the sessions by name. */
export function labelled(changes, names) {
  const nameOf = (id) => Object.keys(names).find((name) => names[name].id === id);
  const whose = ({ owners, byPerson }) => [...owners.map(nameOf), ...(byPerson ? ['person'] : [])].join('+');
  return changes.map((change) => `${place(change)} ${whose(change) || 'nobody'}`);
}

export const blame = async (world, path, names) => labelled((await world.json(`blame '${path}'`)).lines, names);

/** What a gate would work with at this moment. */
export function openOwnership(world) {
  const sessions = load(world);
  return { sessions, ownership: new Ownership(sessions, DEFAULTS) };
}

/** Looks at a file as a gate or the watcher does, and journals what it sees. */
export const look = (world, path = 'src/cart.js') => openOwnership(world).ownership.of(world.path(path));

/** The changes of a file, and how many lines have vanished from it. */
export function stateOf(world, names, path) {
  const { changes, disappearances } = look(world, path);
  return { changes: labelled(changes, names), vanished: disappearances.reduce((sum, { count }) => sum + count, 0) };
}

/** Does `work` while the session's command, which has run `first`, is waiting as if for slow tests. */
export async function during(world, session, first, work) {
  world.put('../slow-tests.sh', 'touch ../started; until [ -e ../finish ]; do sleep 0.02; done\n');
  const running = session.sh(`${first} && sh ../slow-tests.sh`);
  await expect.poll(() => existsSync(world.path('../started'))).toBe(true);
  await work();
  world.put('../finish', '');
  await running;
}

/** An inline script that replaces text in a file. */
export const script = (old, text, path = 'src/cart.js') =>
  `perl - <<'END'\nopen my $in, '<', '${path}'; local $/; $_ = <$in>; s/${old}/${text}/;\nopen my $out, '>', '${path}'; print $out $_;\nEND`;
