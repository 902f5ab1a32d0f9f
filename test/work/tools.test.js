import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { annAndBob } from '../support/collision.js';
import { expect, test } from '../support/test.js';
import { marksIn } from './checkout.js';

test('the MCP tools show and commit the lines of the session that calls', async ({ world, session }) => {
  world.put('.git/hooks/pre-commit', '#!/bin/sh\necho "lint ran"; test ! -e ../broken\n', 0o755);
  await annAndBob({ world, session }, 'git');
  const cyd = await session('codex');
  await cyd.touch('cart', 9, 'MORE');
  const client = new Client({ name: 'test', version: '0' });
  await client.connect(
    new StdioClientTransport({ command: 'elbowroom', args: ['mcp'], cwd: world.root, env: world.env }),
  );
  world.cleanups.push(() => client.close());
  async function call(name, args) {
    const { content, isError } = await client.callTool({ name, arguments: args, _meta: { threadId: cyd.id } });
    return world.shown({ status: isError ? 1 : 0, told: content[0].text });
  }

  expect(await call('diff', { stat: true })).toMatchInlineSnapshot(`
    "exit 0
     src/cart.js | 2 +-
     1 file changed, 1 insertion(+), 1 deletion(-)
    "
  `);
  world.put('../broken', '');
  expect(await call('commit', { message: 'More' })).toMatchInlineSnapshot(`
    "exit 1
    elbowroom: error: the pre-commit hook failed, so nothing was committed.
    lint ran"
  `);
  await world.must('rm ../broken');
  expect(await call('commit', { message: 'More' })).toMatchInlineSnapshot(`
    "exit 0
    lint ran
    Committed <hash> on main, 1 file:
      src/cart.js
    Left out:
      src/cart.js:3  pi <pi>
      src/tax.js:3  claude-code <claude-code>"
  `);
  expect(await marksIn(world, 'git show -U0')).toBe('MORE');
  expect(await call('diff', {})).toBe('exit 0\nNo changes.');
});
