// Programs that change no file.
import { readFile } from '../redirects.ts';
import { OPAQUE, SILENT } from '../scope.ts';
import { readOptions } from './options.ts';
import { each, type Program, type Programs } from './program.ts';

const reader =
  (valued = ''): Program =>
  ({ args, scope }) => {
    for (const file of readOptions(args, valued).operands) readFile(file, scope);
    return OPAQUE;
  };

const cat: Program = (call) => {
  const passesInput = call.args.every(({ text }) => text === '-') && call.args.length < 2;
  return passesInput ? { out: call.scope.stdin } : reader()(call);
};

const SEARCH_VALUED = `e f m A B C d D regexp file max-count context after-context before-context include exclude
  exclude-dir`;

const searcher =
  (valued: string, showsNoLines: string): Program =>
  ({ args, scope }) => {
    const options = readOptions(args, valued);
    if (options.has(`q l c quiet count files files-with-matches files-without-match ${showsNoLines}`)) return OPAQUE;
    for (const file of options.operands.slice(options.has('e f regexp file') ? 0 : 1)) readFile(file, scope);
    return OPAQUE;
  };

const jq: Program = ({ args, scope }) => {
  // Some of its options take two values, so only the last argument is sure to be a file.
  const options = readOptions(args, 'indent');
  const file = options.operands.slice(1).at(-1);
  if (file && !options.has('n null-input')) readFile(file, scope);
  return OPAQUE;
};

const LOOK_ONLY = `ls ll tree stat file wc du df date cal whoami id groups hostname uname uptime ps pgrep top free lsof
  printenv type whereis readlink seq yes tr cmp comm md5sum sha1sum sha256sum shasum cksum od hexdump strings expr bc
  nproc tty locale getconf man help history jobs alias umask ulimit mktemp ping dig nslookup ss netstat elbowroom`;

export const READERS: Programs = {
  cat,
  ...each('head tail', reader('n c lines bytes')),
  ...each('less more tac rev column diff paste', reader()),
  ...each('bat batcat', reader('r l H line-range language style theme')),
  nl: reader('b d f h i l n s v w'),
  cut: reader('b c d f'),
  ...each('grep egrep fgrep', searcher(SEARCH_VALUED, 'L')),
  rg: searcher(`${SEARCH_VALUED} g t T r j M E glob iglob type type-not replace color sort max-depth`, 'count-matches'),
  jq,
  ...each(LOOK_ONLY, () => OPAQUE),
  // Modes and owners are not content, and git keeps no empty folder.
  ...each('sleep wait kill trap shopt hash disown clear sync chmod chown chgrp rmdir', () => SILENT),
};
