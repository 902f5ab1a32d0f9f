import { describe, expect, test } from 'vitest';
import { intentsOf } from '../../src/shell/intents.ts';
import { makeFolder, spellIntents } from './folder.js';

const root = makeFolder();
const table = (rows) => test.each(rows)('%j', (text, expected) => expect(spellIntents(text, root)).toBe(expected));

describe('a git command is found however it is spelt', () =>
  table(
    [
      'npm test && git stash',
      'npm test || git stash',
      'true | git stash 2>&1 | tail -3',
      '(git stash) &',
      '{ git stash; } >/dev/null',
      'if npm test; then :; elif make; then :; else git stash; fi',
      'while make; do git stash; done',
      'case $1 in a) git stash;; esac',
      'x=$(git stash)',
      'echo "`git stash`"',
      'echo ${x:-$(git stash)}',
      'wc <(git stash)',
      '[[ -n $(git stash) ]]',
      'cat <<END\n$(git stash)\nEND',
      'f() { git "$@"; }; f stash',
      "bash -c 'git stash'",
      '/bin/zsh -lc "git stash"',
      `bash -euo pipefail -c 'git "$1"' _ stash`,
      'eval "git" stash',
      'bash <<END\ngit stash\nEND',
      "cat <<'END' | sh\ngit stash\nEND",
      'sh <<< "git stash"',
      'echo git stash | bash',
      'env -u A B=1 timeout -s KILL 5 nice -n 5 nohup git stash',
      'sudo -u me command git stash',
      'time exec /usr/bin/git stash',
      '\\git "st"a\'sh\'',
      'git \\\n stash # git clean',
      'G="git stash"; $G',
      'a=(git stash); "${a[@]}"',
      '$(which git) stash',
      'echo stash | xargs git',
      'npm test && exit 0; git stash',
    ].map((text) => [text, 'git stash']),
  ));

describe('what is only data, or is never run, gives nothing', () =>
  table(
    [
      'echo "git reset --hard; rm -rf src"',
      "echo '$(git stash)' # git stash",
      "cat <<'END'\n$(git stash)\nEND",
      'python3 <<END\nrm -rf src\nEND',
      'f() { git stash; }',
      'git() { :; }; git stash',
      'command -v git',
      'bash -n -c "git stash"',
      'bash script.sh <<END\ngit stash\nEND',
      'ssh host git stash',
      './rm a.txt',
      'false && git stash',
      'exit 0; git stash',
      '[ -f a.txt ] || echo new > a.txt',
      'if [[ ! -e a.txt ]]; then echo new > a.txt; fi',
      "apply_patch <<'END'\n*** Begin Patch\n*** Delete File: a.txt\n*** End Patch\nEND",
      'ls >/dev/null 2>&1 >&2 3>&-',
      'rm "$FILE" $DIR/a.txt; echo > "$(mktemp)"',
      "git stash; echo 'unclosed",
      '',
    ].map((text) => [text, '']),
  ));

describe('the folder', () =>
  table([
    ['cd src && rm cart.js', 'remove src/cart.js'],
    ['(cd src; git stash); git stash', 'git stash in src; git stash'],
    ['cd src | cat; rm a.txt', 'remove a.txt'],
    ['pushd src; rm x; popd; rm y', 'remove src/x; remove y'],
    ['cd src; cd -; rm x', 'remove x'],
    ['cd src || exit 1; rm x', 'remove src/x'],
    ['cd linked && rm x', 'remove src/x'],
    ['env -C src rm x', 'remove src/x'],
    ['cd; rm x ~/y "$HOME/z" $PWD/w', 'remove ~/x; remove ~/y; remove ~/z; remove ~/w'],
    ['mkdir -p d/e && cd d && echo > x', 'overwrite d/x'],
    ['cd "$X" && rm -rf * && git stash; rm ~/x', 'remove ~/x'],
    ['cd $(mktemp -d); git stash', ''],
    ['ls && cd missing && rm a.txt', ''],
    ['set -e; cd missing; rm a.txt', ''],
    ['cd missing; rm a.txt', 'remove a.txt'],
    ['make; cd missing; rm a.txt', ''],
    ['if make; then cd src; fi; rm a.txt', ''],
    ['if make; then cd src; else exit; fi; rm x', 'remove src/x'],
    ['cd src; cd "$(git rev-parse --show-toplevel)"; rm x', 'git rev-parse --show-toplevel in src; remove x'],
    ['mkdir new && cd new && git init && git add -A', 'git init in new'],
  ]));

describe('expansion', () =>
  table([
    ['rm *.txt', 'remove a.txt; remove b.txt'],
    ['rm "*.txt" \\*.md', 'remove *.txt; remove *.md'],
    ['rm [!a].txt .e* ./m*', 'remove b.txt; remove .env; remove my notes.md'],
    ['rm src/**/x.js d*/a.txt', 'remove src/deep/x.js; remove docs/a.txt'],
    ['git add src/*.js "*.md" *.none', 'git add src/cart.js src/tax.js *.md *.none'],
    ['git add {a,"b c"{1..2}}.txt stash@{0} @{u}..', 'git add a.txt b c1.txt b c2.txt stash@{0} @{u}..'],
    ['mv a.txt{,.bak}', 'move a.txt a.txt.bak'],
    ['for n in 1 2; do echo > $n; done', 'overwrite 1; overwrite 2'],
    ['for f in *.txt; do mv "$f" "${f%.*}.md"; done', 'move a.txt a.md; move b.txt b.md'],
    ['for f in *.txt; do [ $f = a.txt ] && continue; rm $f; done', 'remove b.txt'],
    ['for f in *.txt; do case $f in a*) ;; *) rm $f;; esac; done', 'remove b.txt'],
    ['f=src/cart.js; rm ${f##*/} $(dirname $f)/y', 'remove cart.js; remove src/y'],
    ['f="a b"; rm $f "$f"', 'remove a; remove b; remove a b'],
    ['f=a; read f; rm $f', ''],
    ['f=a; if make; then f=b; fi; rm $f', ''],
    ["f=a; export g=b; sh -c 'rm $f $g'", 'remove b'],
    ['f=a; f=b true; rm $f', 'remove a'],
    ['git restore -- $FILES "$(ls)" a.txt', 'git restore -- <$FILES> <"$(ls)"> a.txt'],
    ['ls | xargs git restore', 'git restore ...'],
    ['ls | xargs -I{} git restore {}', 'git restore <{}>'],
    ['ls | while read f; do git restore "$f"; done', 'git restore <"$f">'],
  ]));

test('git gets its variables, its input and a message from a heredoc', () => {
  const message = `"$(cat <<'END'\nSay $x :) it's so\n\ngit stash\nEND\n)"`;
  expect(intentsOf(`export GIT_A=1 B=2; GIT_C=3; GIT_D=4 git commit -m ${message} <<< in; git log`, root)).toEqual([
    {
      kind: 'git',
      args: ['commit', '-m', "Say $x :) it's so\n\ngit stash"],
      unknown: [],
      openEnded: false,
      cwd: root,
      env: { GIT_A: '1', GIT_D: '4' },
      stdin: 'in\n',
    },
    { kind: 'git', args: ['log'], unknown: [], openEnded: false, cwd: root, env: { GIT_A: '1' } },
  ]);
});

test('git with an unknown index is not taken for git with the shared one', () => {
  expect(intentsOf('GIT_INDEX_FILE=$(mktemp) git add -A', root)).toEqual([]);
});
