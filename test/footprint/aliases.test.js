import { existsSync } from 'node:fs';
import { expect, test } from './support.js';

const ALIASES = `git config alias.nuke 'reset "--hard"' && git config alias.boom '-c color.ui=never nuke -q'
  git config alias.wipe '!git clean -fd && git checkout --' && git config alias.status 'reset --hard'
  git config alias.ping pong && git config alias.pong ping && git config alias.again '!git again'`;

test.for([
  'git nuke',
  'git boom',
  'git -c alias.undo=restore undo src',
  'GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=alias.undo GIT_CONFIG_VALUE_0=restore git undo src',
  'cd src && git wipe src/cart.js',
  'git -c help.autocorrect=immediate stahs',
])('%s is judged as what it runs', async (command, { shop }) => {
  await shop.must(ALIASES);
  await shop.makeChanges();
  const foreseen = shop.discarded(command);

  await shop.must(command);

  expect(foreseen).not.toEqual([]);
  expect(foreseen).toEqual(shop.lostFiles());
});

test('loops, shadowed built-ins and plain typos run nothing', async ({ shop }) => {
  await shop.must(ALIASES);
  await shop.makeChanges();

  expect(shop.footprints('git ping; git again; git status; git stahs; git --help reset --hard')).toEqual([]);
});

test('judging a command runs no program that it names', async ({ shop, world }) => {
  await shop.makeChanges();
  world.put('../program', `#!/bin/sh\ntouch ${world.path('../ran')}\n`, 0o755);
  const program = world.path('../program');

  const settings = `GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.fsmonitor GIT_CONFIG_VALUE_0=${program}`;
  expect(shop.discarded(`${settings} git -c core.fsmonitor=${program} clean -f '*.txt'`)).toEqual(['loose.txt']);
  expect(shop.discarded(`${settings} git -c core.fsmonitor=${program} restore '*.js'`)).toEqual(['src/cart.js']);
  expect(existsSync(world.path('../ran'))).toBe(false);
});
