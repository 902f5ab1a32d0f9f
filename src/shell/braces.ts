import { parse, type Word } from 'unbash';
import { MAX_ROUNDS } from './limits.ts';

function range(inside: string): string[] | undefined {
  const [, from, to, step = '1'] = /^(-?\d+|[a-z])\.\.(-?\d+|[a-z])(?:\.\.-?(\d+))?$/i.exec(inside) ?? [];
  if (from === undefined || to === undefined) return undefined;
  const isLetters = /[a-z]/i.test(from);
  const [first = 0, last = 0] = [from, to].map((end) => (isLetters ? end.charCodeAt(0) : Number(end)));
  const stride = (Number(step) || 1) * (last < first ? -1 : 1);
  const width = /^0\d/.test(from) || /^0\d/.test(to) ? Math.min(20, Math.max(from.length, to.length)) : 0;
  const length = Math.min(MAX_ROUNDS + 1, Math.floor((last - first) / stride) + 1);
  return Array.from({ length }, (_, index) => first + index * stride).map((value) =>
    isLetters ? String.fromCharCode(value) : String(value).padStart(width, '0'),
  );
}

/** Splits at the commas that are not quoted, escaped or in inner braces. */
function alternatives(inside: string): string[] {
  const found = [''];
  let depth = 0;
  for (const [token] of inside.matchAll(/\\.|'[^']*'|"[^"]*"|./gs)) {
    if (token === '{') depth++;
    if (token === '}') depth--;
    if (token === ',' && depth === 0) found.push('');
    else found[found.length - 1] += token;
  }
  return found;
}

function wordOf(text: string): Word | undefined {
  const command = parse(`: ${text}`).commands[0]?.command;
  const word = command?.type === 'Command' ? command.args[0] : undefined;
  return word?.type === 'Word' ? word : undefined;
}

/** The words that `a{b,c}` and `{1..3}` stand for, or undefined if they are too many. */
export function expandBraces(word: Word, spend: (characters: number) => void): Word[] | undefined {
  const done: Word[] = [];
  const waiting = [word];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const texts = next.parts?.map((part) => part.text) ?? [];
    const at = next.parts?.findIndex((part) => part.type === 'BraceExpansion') ?? -1;
    const inside = texts[at]?.slice(1, -1) ?? '';
    const choices = at < 0 ? [] : (range(inside) ?? alternatives(inside));
    if (at < 0 || (choices.length < 2 && !range(inside))) {
      done.push(next);
      continue;
    }
    if (done.length + waiting.length + choices.length > MAX_ROUNDS) return undefined;
    for (const choice of choices.reverse()) {
      spend(next.text.length);
      const expanded = wordOf(texts.with(at, choice).join(''));
      if (expanded) waiting.push(expanded);
    }
  }
  return done;
}
