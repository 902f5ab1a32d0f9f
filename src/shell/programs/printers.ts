// Programs whose output can be told from their arguments.
import { basename, dirname } from 'node:path';
import { isKnown, textOf, UNKNOWN } from '../field.ts';
import { excerptsIn } from '../redirects.ts';
import { OPAQUE, SILENT, type Outcome } from '../scope.ts';
import type { Program, Programs } from './program.ts';

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\\': '\\', '0': '\0', '"': '"' };

const unescape = (text: string): string => text.replace(/\\(\d+|.)/gs, (_, code: string) => ESCAPES[code] ?? UNKNOWN);

export const line = (text: string | undefined): Outcome => (text && isKnown(text) ? { out: `${text}\n` } : OPAQUE);

const echo: Program = ({ args, scope }) => {
  const texts = args.map(textOf);
  let flags = '';
  while (/^-[neE]+$/.test(texts[0] ?? '')) flags += texts.shift();
  const text = texts.join(' ');
  scope.trace.print(excerptsIn(text, scope));
  return { ok: true, out: (flags.includes('e') ? unescape(text) : text) + (flags.includes('n') ? '' : '\n') };
};

const printf: Program = ({ args, scope }) => {
  const [format = '', ...values] = args.map(textOf).slice(args[0]?.text === '--' ? 1 : 0);
  if (format === '-v') {
    scope.variables.delete(values[0] ?? '');
    return SILENT;
  }
  const template = unescape(format);
  let out = '';
  let used = 0;
  do {
    scope.trace.spend(template.length);
    out += template.replace(/%(.?)/gs, (_, conversion: string) => {
      if (conversion === '%') return '%';
      const value = values[used++] ?? '';
      return conversion === 's' || (conversion === 'd' && /^\d+$/.test(value)) ? value : UNKNOWN;
    });
  } while (used > 0 && used < values.length);
  scope.trace.print(excerptsIn(out, scope));
  return { ok: true, out };
};

const ofPath =
  (convert: (path: string, suffix?: string) => string): Program =>
  ({ args }) => {
    const texts = args.map(textOf);
    const [path = '-', suffix] = texts;
    return path.startsWith('-') || !isKnown(texts.join()) ? OPAQUE : line(convert(path, suffix));
  };

export const PRINTERS: Programs = {
  echo,
  printf,
  pwd: ({ scope }) => line(scope.cwd),
  basename: ofPath(basename),
  dirname: ofPath(dirname),
  realpath: ({ args, scope }) => {
    const place = args.length === 1 ? scope.file(args[0]) : undefined;
    return line(place?.glob ? undefined : place?.path);
  },
  which: ({ args }) => line(args.length === 1 && args[0]?.text === 'git' ? 'git' : undefined),
};
