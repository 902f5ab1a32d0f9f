// The story of the demo. All output but the narration comes from the real commands.
import { setTimeout as sleep } from 'node:timers/promises';
import { SAMPLE_FORMATS } from '../../agents/samples.ts';
import { Failure } from '../../model/failure.ts';
import type { Actor, Outcome } from './actor.ts';
import { Stage } from './stage.ts';

export interface Audience {
  narrate(text: string): void;
  show(who: string, command: string, output: string): void;
  /** Ends the demo after the step under way. */
  signal: AbortSignal;
}

const FILES = {
  'src/cart.js': `export const tax = 0.1;

export function total(items) {
  let sum = 0;
  for (const item of items) sum += item.price;
  return sum * (1 + tax);
}
`,
  'README.md': '# Shop\n\nPrices include 10% tax.\n',
};

/** The watcher posts within a second on a quiet machine. */
async function awaitWatcher(stage: Stage, signal: AbortSignal): Promise<void> {
  for (const end = Date.now() + 20_000; Date.now() < end; await sleep(100, undefined, { signal }))
    if ((await stage.run('elbowroom board')).output.includes('src/cart.js')) return;
  throw new Failure('failed', 'the watcher posted nothing about the two writers.');
}

async function play(stage: Stage, audience: Audience): Promise<void> {
  async function step(
    who: Actor | Stage,
    command: string,
    expected: 'passes' | 'is refused' = 'passes',
  ): Promise<Outcome> {
    audience.signal.throwIfAborted();
    const outcome = await who.run(command);
    audience.show(who instanceof Stage ? 'you' : who.format.agent, command, outcome.output);
    const met = expected === 'passes' ? outcome.status === 0 : outcome.output.includes('elbowroom: blocked');
    if (!met) throw new Failure('failed', `the demo expects that \`${command}\` ${expected}.`);
    return outcome;
  }

  await stage.build(FILES);
  audience.narrate('A scratch repository, in a scratch home. You guard it, and put the git shim on PATH.');
  await step(stage, 'elbowroom init --no-agents');
  const shim = (await step(stage, 'elbowroom shim')).output.trim();
  const withoutShim = stage.env.PATH;
  stage.env.PATH = `${shim}:${withoutShim}`;

  const first = await stage.enter(SAMPLE_FORMATS[0]);
  const second = await stage.enter(SAMPLE_FORMATS[1]);
  audience.narrate('Two sessions edit one file. Neither declares anything: elbowroom reads their logs.');
  first.log({ kind: 'prompt', text: 'Round the total' });
  first.edit('src/cart.js', 'return sum * (1 + tax);', 'return Math.round(sum * (1 + tax));');
  second.log({ kind: 'prompt', text: 'Raise the tax' });
  second.edit('src/cart.js', 'tax = 0.1;', 'tax = 0.2;');
  second.edit('README.md', '10%', '20%');
  await awaitWatcher(stage, audience.signal);
  await step(stage, 'elbowroom blame src/cart.js');

  audience.narrate(
    `${second.format.agent} is done, and commits everything. The git hook stops it, even without the shim.`,
  );
  second.env.PATH = withoutShim;
  const { output } = await step(second, "git commit -am 'Raise the tax'", 'is refused');
  second.env.PATH = stage.env.PATH;

  audience.narrate("It runs the command that it was offered. The other session's line stays on disk, uncommitted.");
  await step(second, output.match(/^ +\$ (.+)$/m)?.[1] ?? 'false');
  await step(first, 'elbowroom diff');

  audience.narrate(
    `${second.format.agent} tries to switch the branch under the other session. The shim stops it before git starts.`,
  );
  await step(second, 'git checkout release', 'is refused');

  audience.narrate(`${first.format.agent} commits in its turn. Two sessions, one file, two clean commits.`);
  await step(first, "git commit -qam 'Round the total'");
  await step(stage, 'git log -2 --reverse --format=%n%s --patch --unified=0 -- src/cart.js');

  audience.narrate('The watcher and the gates have posted each collision to the board, once.');
  await step(stage, 'elbowroom board');
}

export async function playDemo(audience: Audience): Promise<void> {
  const stage = new Stage();
  try {
    await play(stage, audience);
  } finally {
    await stage.clear();
  }
}
