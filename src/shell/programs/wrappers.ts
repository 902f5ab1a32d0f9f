// Programs whose job is to start another.
import { isKnown, literal, textOf, UNKNOWN, UNKNOWN_FIELD, type Field } from '../field.ts';
import { MAX_ROUNDS } from '../limits.ts';
import { OPAQUE, SILENT, type Scope } from '../scope.ts';
import { changeFolder } from './builtins.ts';
import { fixFolder } from './formatters.ts';
import { readOptions, type Options } from './options.ts';
import { unknownProgram, type Program, type Programs } from './program.ts';

const ownOptions = (args: Field[], valued = ''): Options => readOptions(args, valued, { untilOperand: true });

/** `skipped` operands, such as a duration, come before the command. */
const wrapper =
  (valued = '', skipped = 0): Program =>
  ({ args, scope, run }) =>
    run(ownOptions(args, valued).rest.slice(skipped), scope.subshell());

/** The names that projects give to scripts that only format or fix. */
const FIXING_SCRIPT = /^(run )?(\S*(format|fmt|prettier|fix)(:write|:all)?( |$)|lint (-- )?--fix)/;

/** `pnpm exec prettier` starts prettier. What any other subcommand does is unknown. */
const runner =
  (subcommand: string, valued = ''): Program =>
  (call) => {
    const words = call.args.slice(0, 4).map(({ text }) => text.slice(0, 100));
    if (subcommand === 'exec' && FIXING_SCRIPT.test(words.join(' '))) fixFolder(literal('.'), call.scope);
    return words[0] === subcommand ? wrapper(valued)({ ...call, args: call.args.slice(1) }) : unknownProgram(call);
  };

/** `env` and `sudo` take assignments before the command, and a folder to run it in. */
const withEnvironment =
  (valued: string, folderOption: string): Program =>
  ({ name, args, scope, run }) => {
    const options = ownOptions(args, `${valued} ${folderOption}`);
    const child = scope.subshell();
    if (name !== 'env' || options.has('i ignore-environment')) {
      child.exported.clear();
      child.hasShim = false;
    }
    for (const { text } of options.values('u unset')) child.exported.delete(text);
    for (const folder of options.values(folderOption)) if (changeFolder(folder, child).ok === false) return SILENT;
    const start = options.rest.findIndex(({ text }) => !/^\w+=/.test(text));
    if (start < 0) return OPAQUE;
    for (const { text } of options.rest.slice(0, start)) {
      const variable = text.slice(0, text.indexOf('='));
      child.variables.set(variable, [literal(text.slice(variable.length + 1))]);
      child.exported.add(variable);
    }
    return run(options.rest.slice(start), child);
  };

function newShell(scope: Scope, parameters: Field[]): Scope {
  const child = scope.subshell();
  child.hasShim &&= !scope.variables.has('PATH');
  for (const name of scope.variables.keys()) if (!scope.exported.has(name)) child.variables.delete(name);
  child.variables.set('@', parameters);
  child.functions.clear();
  return child;
}

const shell: Program = (call) => {
  const { scope } = call;
  const options = ownOptions(call.args, 'o O rcfile init-file');
  if (options.has('n version')) return OPAQUE;
  const [first, ...others] = options.rest;
  const readsStdin = !options.has('c') && (!first || first.text === '-' || options.has('s'));
  if (!readsStdin && !options.has('c')) return unknownProgram(call);
  const child = newShell(scope, readsStdin ? options.rest : others.slice(1));
  child.exitsOnError = options.has('e');
  // A login shell builds its PATH anew.
  child.hasShim &&= !options.has('l login');
  if (readsStdin) child.stdin = UNKNOWN;
  return scope.interpret(readsStdin ? scope.stdin : textOf(first), child);
};

/** Undefined where the input is not known, or needs xargs' own rules for quotes. */
function xargsItems(input: string, options: Options, byLine: boolean): string[] | undefined {
  if (!isKnown(input) || options.has('a arg-file d delimiter')) return undefined;
  if (options.has('0 null')) return input.split('\0').filter(Boolean);
  return /['"\\]/.test(input) ? undefined : input.split(byLine ? '\n' : /\s+/).filter(Boolean);
}

/** Puts a value wherever the placeholder stands, as `xargs -I` and `find -exec` do. */
export const fillIn = (command: Field[], placeholder: string, value: string): Field[] =>
  command.map((field) =>
    field.text.includes(placeholder)
      ? { text: field.text.split(placeholder).join(value), source: field.source ?? field.text }
      : field,
  );

/** Ends a command that gets further arguments which cannot be known. */
export const MORE_ARGUMENTS: Field = { ...UNKNOWN_FIELD };

const xargs: Program = ({ args, scope, run }) => {
  const options = ownOptions(args, 'a d E I L n P s arg-file delimiter max-args max-procs max-chars');
  const placeholder = options.values('I replace')[0]?.text || (options.has('i replace') ? '{}' : undefined);
  const items = xargsItems(scope.stdin, options, placeholder !== undefined);
  const child = Object.assign(scope.subshell(), { stdin: '', piped: [] });
  if (options.rest.length === 0 || items?.length === 0) return OPAQUE;
  const rounds = items && items.length <= MAX_ROUNDS ? items : undefined;
  if (placeholder) for (const item of rounds ?? [UNKNOWN]) run(fillIn(options.rest, placeholder, item), child);
  else if (rounds && options.values('n max-args')[0]?.text === '1') {
    for (const item of rounds) run([...options.rest, literal(item)], child);
  } else run([...options.rest, ...(items?.map(literal) ?? [MORE_ARGUMENTS])], child);
  return OPAQUE;
};

export const WRAPPERS: Programs = {
  'sh bash zsh dash ksh ash': shell,
  eval: ({ args, scope }) => scope.interpret(args.map(({ text }) => text).join(' '), scope),
  'command builtin noglob': ({ args, scope, run }) => {
    const options = ownOptions(args);
    return options.has('v V') ? OPAQUE : run(options.rest, scope);
  },
  // Alone, `exec` redirects the rest of the script, whose output is not followed.
  exec: (call) => (call.args.length > 0 ? wrapper('a')(call) : OPAQUE),
  env: withEnvironment('u unset', 'C chdir'),
  'sudo doas': withEnvironment('u g h p C R T U user group', 'D chdir'),
  'timeout gtimeout': wrapper('s k signal kill-after', 1),
  'nohup setsid chronic unbuffer caffeinate busybox': wrapper(),
  nice: wrapper('n adjustment'),
  ionice: wrapper('c n class classdata'),
  stdbuf: wrapper('i o e'),
  time: wrapper('f o format output'),
  flock: wrapper('w E timeout', 1),
  xargs,
  'npx bunx uvx': wrapper('p package from'),
  'npm pnpm yarn bundle': runner('exec', 'package'),
  'uv poetry pipenv': runner('run', 'with'),
};
