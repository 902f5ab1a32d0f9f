// Interpreters. What an inline script does cannot be followed, but the files that its text names can be told.
import { join } from 'node:path';
import { isKnown, literal, type Field } from '../field.ts';
import { escapeGlob, isTooIntricate } from '../globs.ts';
import type { Scope } from '../scope.ts';
import type { Place } from '../trace.ts';
import { readOptions } from './options.ts';
import { unknownProgram, type Program, type Programs } from './program.ts';

/** A script without any of these only reads, so it owns nothing that changes while it runs. */
const MAY_WRITE =
  /write|append|dump|save|to_[a-z]+\(|unlink|remove|rm|rename|replace|move|copy|\bcp|touch|truncate|inplace|spew|edit|system|subprocess|popen|exec|spawn|`|\$\^I|["'](\+?>|[wax][bt+]*["']|r[bt]?\+)/i;

const QUOTED = /(["'`])([^"'`\n]{1,300})\1/g;
const FILE_NAME = /^[^\s:=(){}$\\]*[^\s./]\.[a-z][a-z\d]{0,9}$/i;
const MOST_NAMES = 300;
const MOST_FOLDERS = 20;

/** As a constant, the pattern would have every gate load Unicode's tables. */
const pathWordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_./@+-]{3,300}/gu) ?? [];

const distinct = (texts: string[]): string[] => [...new Set(texts)].slice(0, MOST_NAMES);

function globOf(text: string, scope: Scope): Place[] {
  const pattern = escapeGlob(text).replaceAll('\\*', '*');
  const place = isTooIntricate(pattern) ? undefined : scope.file({ text, pattern });
  return place ? [place] : [];
}

/**
 * A string names a file if there is one, or if it looks like a file's name, since the script may make it.
 * Any other word must exist, as must a name that is joined to a folder that the script names.
 */
function filesNamedIn(script: string, args: Field[], scope: Scope): Place[] {
  const kindOf = (text: string): string | undefined => {
    const path = scope.absolute(text);
    return path && scope.trace.disk.kindOf(path);
  };
  // `join('src', 'cart.js')` and `Path('src') / 'cart.js'` spell one path.
  const joined = script.replace(/["']\)?\s?[,/]\s?["']/g, '/');
  const quoted = (text: string): string[] => [...text.matchAll(QUOTED)].map(([, , inner = '']) => inner);
  const strings = distinct([...args.map(({ text }) => text), ...quoted(script)].filter(isKnown));
  const names = strings.filter((text) => FILE_NAME.test(text) && kindOf(text) !== 'folder');
  const folders = strings.filter((text) => kindOf(text) === 'folder').slice(0, MOST_FOLDERS);
  const existing = [
    ...strings,
    ...distinct(quoted(joined)),
    ...distinct(pathWordsIn(script).filter((word) => /[./]/.test(word))),
    ...distinct(folders.flatMap((folder) => names.map((name) => join(folder, name)))),
  ].filter((text) => kindOf(text) === 'file');
  const globs = names.filter((name) => name.includes('*'));
  const files = distinct([...existing, ...names.filter((name) => !globs.includes(name))]);
  return [
    ...files.flatMap((text) => scope.file(literal(text)) ?? []),
    ...[...globs, ...folders.flatMap((folder) => globs.map((glob) => join(folder, glob)))]
      .slice(0, MOST_FOLDERS)
      .flatMap((text) => globOf(text, scope)),
  ];
}

/** A script that the same command has just written to a file is as good as inline. */
function textWrittenTo(file: Field | undefined, scope: Scope): string {
  const path = file && scope.file(file)?.path;
  const write = scope.trace.intents.findLast((intent) => intent.kind === 'write' && intent.path === path);
  return write?.kind === 'write' && write.change?.kind === 'write' ? write.change.content : '';
}

/** `inline` names the options whose value is the script. Without one, or a script file, it comes on standard input. */
export const interpreter =
  (inline: string, valued = ''): Program =>
  (call) => {
    const { args, scope } = call;
    const options = readOptions(args, `${inline} ${valued}`, { untilOperand: true });
    const given = options.values(inline).map(({ text }) => text);
    const readsStdin = !options.has('m') && (options.rest[0]?.text ?? '-') === '-';
    const script =
      given.length > 0 ? given.join('\n') : readsStdin ? scope.stdin : textWrittenTo(options.rest[0], scope);
    const operands = given.length > 0 || readsStdin ? options.rest : options.rest.slice(1);
    for (const place of MAY_WRITE.test(script) ? filesNamedIn(script, operands, scope) : []) {
      scope.trace.effects.targets.push({ ...place, how: 'modify', origin: 'script' });
    }
    return unknownProgram(call);
  };

const python: Program = (call) => {
  const [flag, ...module] = call.args;
  return flag?.text === '-m' ? call.run(module, call.scope) : interpreter('c', 'm W X')(call);
};

export const INTERPRETERS: Programs = {
  'python pypy': python,
  'node nodejs bun tsx ts-node': interpreter('e p eval print', 'r require import input-type'),
  php: interpreter('r', 'd'),
};
