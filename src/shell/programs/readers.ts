// Programs that change no file.
import { atPositions, filtered, rearranged, unchanged, type Selection } from '../excerpt.ts';
import { literal } from '../field.ts';
import { readFiles } from '../redirects.ts';
import { OPAQUE, SILENT } from '../scope.ts';
import { headOrTail } from './line-ranges.ts';
import { readOptions } from './options.ts';
import { type Program, type Programs } from './program.ts';

const reader =
  (select: Selection, valued = ''): Program =>
  ({ args, scope }) => {
    readFiles(readOptions(args, valued).operands, scope, select);
    return OPAQUE;
  };

const cat: Program = (call) => {
  const passesInput = call.args.every(({ text }) => text === '-') && call.args.length < 2;
  reader(unchanged)(call);
  return passesInput ? { out: call.scope.stdin } : OPAQUE;
};

const end: Program = ({ name, args, scope }) => {
  // `-5` is the old spelling of `-n 5`.
  const spelledOut = args.map((field, index) =>
    /^-\d+$/.test(field.text) && args[index - 1]?.text !== '-n' ? literal(`-n${field.text.slice(1)}`) : field,
  );
  const options = readOptions(spelledOut, 'n c lines bytes');
  const count = options.has('c bytes') ? '' : (options.values('n lines').at(-1)?.text ?? '10');
  readFiles(options.operands, scope, headOrTail(name, count));
  return OPAQUE;
};

const bat: Program = ({ args, scope }) => {
  const options = readOptions(args, 'r l H line-range language style theme');
  const ranges = options.values('r line-range').flatMap(({ text }) => {
    const [range, from, to] = /^(\d*):(\d*)$/.exec(text) ?? [];
    return range ? { from: Number(from || 1), to: Number(to || -1) } : [];
  });
  readFiles(options.operands, scope, options.has('r line-range') ? atPositions(ranges) : unchanged);
  return OPAQUE;
};

const SEARCH_VALUED = `e f m A B C d D regexp file max-count context after-context before-context include exclude
  exclude-dir`;

const searcher =
  (valued: string, showsNoLines: string): Program =>
  ({ args, scope }) => {
    const options = readOptions(args, valued);
    if (options.has(`q l c quiet count files files-with-matches files-without-match ${showsNoLines}`)) return OPAQUE;
    const files = [...options.operands];
    const pattern = options.has('e f regexp file') ? undefined : files.shift();
    const matchesAll = /^(\^|\.\*?)?$/.test(pattern?.text ?? 'none') && !options.has('v o m invert-match max-count');
    readFiles(files, scope, matchesAll ? rearranged : filtered);
    return OPAQUE;
  };

const jq: Program = ({ args, scope }) => {
  // Some of its options take two values, so only the last argument is sure to be a file.
  const options = readOptions(args, 'indent');
  const select = options.operands[0]?.text === '.' ? rearranged : filtered;
  if (!options.has('n null-input')) readFiles(options.operands.slice(1).slice(-1), scope, select);
  return OPAQUE;
};

const LOOK_ONLY = `ls ll tree stat file wc du df date cal whoami id groups hostname uname uptime ps pgrep top free lsof
  printenv type whereis readlink seq yes cmp comm md5sum sha1sum sha256sum shasum cksum od hexdump strings expr bc
  nproc tty locale getconf man help history jobs alias umask ulimit mktemp ping dig nslookup ss netstat elbowroom`;

export const READERS: Programs = {
  cat,
  'head tail': end,
  'less more expand unexpand': reader(unchanged, 't'),
  'tac rev column paste fold': reader(rearranged, 'd s w'),
  diff: reader(filtered),
  tr: (call) => reader(rearranged)({ ...call, args: [] }),
  'bat batcat': bat,
  nl: reader(unchanged, 'b d f h i l n s v w'),
  cut: reader(filtered, 'b c d f'),
  'grep egrep fgrep': searcher(SEARCH_VALUED, 'L'),
  rg: searcher(`${SEARCH_VALUED} g t T r j M E glob iglob type type-not replace color sort max-depth`, 'count-matches'),
  jq,
  [LOOK_ONLY]: () => OPAQUE,
  // Modes and owners are not content, and git keeps no empty folder.
  'sleep wait kill trap shopt hash disown clear sync chmod chown chgrp rmdir': () => SILENT,
};
