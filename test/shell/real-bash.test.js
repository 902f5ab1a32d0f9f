// What is predicted is compared with what bash then does.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { intentsOf } from '../../src/shell/intents.ts';
import { isWithin } from '../../src/platform/paths.ts';
import { FILES, fill, makeFolder } from './folder.js';

const parent = makeFolder();

function predictAndRun(text) {
  const root = mkdtempSync(join(parent, 'run-'));
  fill(root);
  const intents = intentsOf(text, root);
  execFileSync('bash', ['-c', text], { cwd: root, stdio: 'ignore' });
  return { root, intents };
}

const contentOf = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined);

test.each([
  "cat > a.txt <<'END'\n$x \\$y `z`\nEND",
  'x=1; cat <<END > a.txt\n$x \\$y "q" \\n\nEND',
  'cat > a.txt <<END\n\\$y \\\\ one\\\ntwo\nEND',
  'cat > a.txt <<-END\n\tone\n\t\ttwo\n\tEND',
  "printf '%s=%d%%\\n' a 1 b 2 > a.txt",
  "echo -ne 'a\\tb' > a.txt",
  'echo  a   "b  c" $\'d\\ne\' > a.txt',
  '{ echo a; for n in {01..3}; do echo $n; done; } > a.txt',
  'echo a | tee a.txt > /dev/null',
  'tee a.txt <<< "a b"',
  'f=x/y.tar.gz; echo ${f%.*} ${f%%.*} ${f#*.} ${f##*.} ${f#./} > a.txt',
  'echo * .e* */ src/*/*.js [ab].t?t > a.txt',
  ': > a.txt',
  '> a.txt',
])('%j writes the predicted content', (text) => {
  const { root, intents } = predictAndRun(text);
  expect(intents).toMatchObject([{ change: { kind: 'write', content: contentOf(join(root, 'a.txt')) } }]);
});

test.each([
  'rm -rf src/*',
  'rm -rf linked; rm link; echo > linked',
  'cd linked/deep; cd ../..; rm b.txt',
  'cd missing; rm *.md',
  'cp -R docs/. .',
  'cp -rT docs .',
  'cp b.txt link',
  'mv a.txt docs',
  'mv -n a.txt docs; rm b.txt',
  "find . -maxdepth 2 \\( -name '*.js' -o -iname 'B*' \\) -type f -delete",
  "find src -name '*.js' | xargs -n1 sed -i s/old/new/",
  'find docs -type f -exec sh -c \'echo > "$1"\' _ {} \\;',
  'clear_out() { local f; for f; do [[ $f == *.txt ]] || return 0; rm "$f"; done; }; clear_out a.txt .env b.txt',
  'rm a.txt; [ -e a.txt ] && rm b.txt; test -d src && rm .env',
])('%j changes exactly the predicted files', (text) => {
  const { root, intents } = predictAndRun(text);
  const places = intents.filter(({ kind }) => kind !== 'read').flatMap(({ path, to }) => (to ? [path, to] : [path]));
  const predicted = FILES.filter((file) => places.some((place) => isWithin(place, join(root, file))));
  expect(predicted).toEqual(FILES.filter((file) => contentOf(join(root, file)) !== `old ${file}\n`));
});
