import { expect } from 'vitest';
import { offered } from './world.js';

export const SPOKE = /elbowroom: (blocked|warning|note|message|error)\b/;

/** Guards the repository, and starts Ann and Bob. Ann has changed line 3 of the cart, Bob line 3 of the tax. */
export async function annAndBob({ world, session }, setup, { annsFolder } = {}) {
  await world.guard(setup);
  const [ann, bob] = [await session('pi', { cwd: annsFolder }), await session('claude-code')];
  await ann.touch('cart', 3, 'ANNS');
  await bob.touch('tax', 3, 'BOBS');
  return { ann, bob };
}

export async function expectQuiet(running) {
  const { told, status } = await running;
  expect(told).not.toMatch(SPOKE);
  expect(status, told).toBe(0);
}

/** Runs every command that a block offers, through the guard, and checks that it works and spares Ann's work. */
export async function followAdvice(world, session, told, annsFile = 'src/cart.js') {
  const annsLines = (text) => text.split('\n').filter((line) => line.includes('ANNS'));
  const annsWork = async () => ({
    disk: annsLines(world.text(annsFile)),
    staged: annsLines(await world.must('git diff --cached')).filter((line) => /^[+-]/.test(line)),
    committed: await world.isCommitted('ANNS'),
  });
  const before = await annsWork();
  // `take` is offered only for a user who has asked for the peer's work.
  const commands = offered(told).filter((command) => !command.startsWith('elbowroom take '));
  expect(commands, told).not.toEqual([]);
  for (const command of commands) await expectQuiet(session.sh(command));
  expect(await annsWork()).toEqual(before);
}
