import { blobNames } from '../../src/git/blob-names.ts';
import { worktreeOf } from '../../src/git/locate.ts';
import { expect, test } from '../support/test.js';

test.for([
  ['an empty file', 'sha1', ''],
  ['text that is not ASCII', 'sha1', 'größe\n'],
  ['bytes that are no text', 'sha1', Buffer.from([0, 255, 13, 128])],
  ['line ends that git converts', 'sha1', 'one\r\ntwo\r\n'],
  ['a long file', 'sha1', 'line\n'.repeat(20_000)],
  ['a file under another hash', 'sha256', 'text\n'],
])('%s gets the name that a commit gives it', async ([, format, content], { world }) => {
  await world.must(`git init -q --object-format=${format} ../other && git -C ../other config core.autocrlf input`);
  world.put('../other/file', content);
  const names = await world.must('git add file && git commit -qm One && git rev-parse HEAD HEAD:file', {
    cwd: '../other',
  });
  const [head, blob] = names.split('\n');

  expect(blobNames(worktreeOf(world.path('../other')), head, [world.path('../other/file')])[0]).toBe(blob);
});
