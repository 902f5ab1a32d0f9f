// Programs that write the files that their arguments name.
import { basename } from 'node:path';
import { filtered, rearranged, type Selection } from '../excerpt.ts';
import { isKnown, literal, type Field } from '../field.ts';
import { readFiles, setContent, writeFile } from '../redirects.ts';
import { OPAQUE, SILENT, type Outcome, type Scope } from '../scope.ts';
import { awkSelection, sedSelection } from './line-ranges.ts';
import { readOptions } from './options.ts';
import { unknownProgram, type Program, type Programs } from './program.ts';
import { interpreter } from './scripts.ts';

function filter(files: Field[], inPlace: boolean, scope: Scope, select: Selection): Outcome {
  if (inPlace) for (const file of files) writeFile(file, 'modify', scope);
  else readFiles(files, scope, select);
  return inPlace ? SILENT : OPAQUE;
}

/** Whatever follows `i` in a bundle of flags is a backup suffix, not more flags. */
const withoutSuffix = (args: Field[], bundle: RegExp): Field[] =>
  args.map((field) => {
    const [flags] = bundle.exec(field.text) ?? [];
    return flags ? literal(flags) : field;
  });

const sed: Program = ({ args, scope }) => {
  // BSD sed takes the suffix as an argument of its own.
  const portable = args.filter(({ text }, index) => !(args[index - 1]?.text === '-i' && /^(\.\w+)?$/.test(text)));
  const options = readOptions(withoutSuffix(portable, /^-[nrEsuz]*i/), 'e f l expression file');
  const hasScript = options.has('e f expression file');
  const script = (hasScript ? options.values('e expression') : options.operands.slice(0, 1)).map(({ text }) => text);
  const select = options.has('f file') ? filtered : sedSelection(script.join('\n'), options.has('n quiet silent'));
  return filter(options.operands.slice(hasScript ? 0 : 1), options.has('i in-place'), scope, select);
};

const perlOrRuby: Program = (call) => {
  const options = readOptions(withoutSuffix(call.args, /^-[\dalnpw]*i/), 'e E I M m F r');
  if (!options.has('i') && !(options.has('n p') && options.has('e E'))) return interpreter('e E', 'I M r')(call);
  return filter(options.operands.slice(options.has('e E') ? 0 : 1), options.has('i'), call.scope, filtered);
};

const awk: Program = ({ args, scope }) => {
  const options = readOptions(args, 'F v f i');
  const script = options.has('f') ? undefined : options.operands[0]?.text;
  if (script === undefined || /system|print[^;}]{0,200}[>|]/.test(script)) scope.trace.couldWrite();
  const files = options.operands.slice(script === undefined ? 0 : 1).filter(({ text }) => !/^\w+=/.test(text));
  return filter(
    files,
    options.values('i')[0]?.text === 'inplace',
    scope,
    script === undefined ? filtered : awkSelection(script),
  );
};

const tee: Program = ({ name, args, scope }) => {
  const options = readOptions(args);
  const how = options.has('a append') ? 'append' : 'overwrite';
  for (const field of options.operands) {
    const file = writeFile(field, how, scope);
    setContent(file, scope.stdin);
    scope.trace.fill(file?.intent, scope.piped);
  }
  if (name === 'tee') scope.trace.print(scope.piped);
  return { out: scope.stdin };
};

function convert(inputs: Field[], outputs: Field[], scope: Scope): Outcome {
  const { trace } = scope;
  const files = outputs.filter(({ text }) => text !== '-');
  const { excerpts } = trace.flow.capture(() => readFiles(inputs, scope, rearranged));
  if (files.length === 0) trace.print(excerpts);
  for (const file of files) trace.fill(writeFile(file, 'overwrite', scope)?.intent, excerpts);
  return OPAQUE;
}

const sort: Program = ({ args, scope }) => {
  const options = readOptions(args, 'o k t S T output key field-separator');
  return convert(options.operands, options.values('o output'), scope);
};

const uniq: Program = ({ args, scope }) => {
  const { operands } = readOptions(args, 'f s w');
  return convert(operands.slice(0, 1), operands.slice(1, 2), scope);
};

const dd: Program = ({ args, scope }) => {
  const how = args.some(({ text }) => /^(conv=.*notrunc|seek=)/.test(text)) ? 'modify' : 'overwrite';
  for (const { text } of args) if (text.startsWith('of=')) writeFile(literal(text.slice(3)), how, scope);
  return OPAQUE;
};

const truncate: Program = ({ args, scope }) => {
  const options = readOptions(args, 's r size reference');
  const size = options.values('s size')[0]?.text ?? '';
  for (const file of options.operands) {
    const opened = writeFile(file, /^[+>%]/.test(size) ? 'append' : 'overwrite', scope);
    if (size === '0') setContent(opened, '');
  }
  return SILENT;
};

const touch: Program = ({ args, scope }) => {
  const options = readOptions(args, 'd r t date reference');
  for (const file of options.has('c no-create') ? [] : options.operands) {
    const place = scope.file(file);
    const exists = place && scope.trace.upcoming && scope.trace.disk.kindOf(place.path) !== 'absent';
    if (!exists) writeFile(file, 'append', scope);
  }
  return SILENT;
};

const curl: Program = (call) => {
  const options = readOptions(call.args, 'o A b c C d D e E F H K m r T u U w x X output header data request');
  if (options.has('output-dir J K remote-name-all')) return unknownProgram(call);
  const urls = options.has('O remote-name')
    ? options.operands.filter(({ text }) => /:\/\//.test(text) || !isKnown(text))
    : [];
  const names = urls.map(({ text }) => literal(basename(text.split(/[?#]/, 1)[0] ?? '')));
  return convert([], [...options.values('o output'), ...names], call.scope);
};

const wget: Program = (call) => {
  const outputs = readOptions(call.args, 'O o P T t U output-document').values('O output-document');
  return outputs.length > 0 ? convert([], outputs, call.scope) : unknownProgram(call);
};

export const EDITORS: Programs = {
  'sed gsed': sed,
  'awk gawk mawk': awk,
  'tee sponge': tee,
  'perl ruby': perlOrRuby,
  sort,
  uniq,
  dd,
  truncate,
  touch,
  curl,
  wget,
  // The agent that offers this command reports the patch's edits itself.
  'apply_patch applypatch': () => OPAQUE,
};
