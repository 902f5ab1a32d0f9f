// Logs as the agents write them on Windows, where one file has many spellings.
import { beforeEach, vi } from 'vitest';
import { pretendToBe } from '../platform/imitation.js';
import { expect, test } from '../support/test.js';
import { touchesIn } from './logs.js';

const SHOP = String.raw`C:\Users\a\my shop`;
const content = 'text\n';
const patch = (path) => `*** Begin Patch\n*** Add File: ${path}\n+text\n*** End Patch\n`;

beforeEach(() => pretendToBe('win32'));

test.for([
  ['claude-code', 'Write', { file_path: String.raw`c:\Users\a\my shop\src\cart.js`, content }],
  ['codex', 'apply_patch', { input: patch(String.raw`\\?\C:\Users\a\my shop\src\cart.js`) }],
  ['dsh', 'write', { file_path: String.raw`src\cart.js`, content }],
  ['gemini', 'write_file', { file_path: 'src/cart.js', content }],
  ['copilot', 'create', { path: `${SHOP}\\src\\cart.js`, file_text: content }],
  ['qwen', 'write_file', { file_path: 'C:/Users/a/my shop/src/cart.js', content }],
])("%s's %s names a file in the one spelling", ([agent, ...call], { world }) => {
  vi.stubEnv('USERPROFILE', world.home);

  expect(touchesIn(world, agent, [call], { cwd: SHOP })).toMatchObject([{ path: 'C:/Users/a/my shop/src/cart.js' }]);
});

test("Codex gives a command's folder as a URL", ({ world }) => {
  vi.stubEnv('USERPROFILE', world.home);
  const item = { command: ['pwsh.exe', '-Command', 'rm cart.js'], cwd: 'file:///C:/Users/a/my%20shop/src' };

  expect(touchesIn(world, 'codex', [['exec', {}, '', item]], { cwd: SHOP })).toMatchObject([
    { text: 'rm cart.js', cwd: 'C:/Users/a/my shop/src', effects: { targets: [], couldWrite: true } },
  ]);
});
