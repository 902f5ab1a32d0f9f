import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from '../support/test.js';

test('status --watch redraws in a terminal, and q gives the screen back', async ({ world, session }) => {
  await world.guard('git');
  const command = 'stty cols 80 rows 24; elbowroom status --watch';
  const terminal = spawn('script', ['-qec', command, '/dev/null'], {
    cwd: world.root,
    env: { ...world.env, TERM: 'xterm' },
  });
  world.cleanups.push(() => terminal.kill());
  let screen = '';
  terminal.stdout.on('data', (text) => (screen += text));
  await expect.poll(() => screen).toContain('q quits');

  await (await session('pi')).touch('cart', 3, 'ANNS');
  await expect.poll(() => screen).toContain('src/cart.js');
  terminal.stdin.write('q');

  expect(await once(terminal, 'close')).toEqual([0, null]);
  expect(screen.endsWith('\x1b[?25h\x1b[?1049l')).toBe(true);
});
