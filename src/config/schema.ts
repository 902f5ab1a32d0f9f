import type * as Levenshtein from 'fastest-levenshtein';
import type * as Valibot from 'valibot';
import { isObject } from '../model/json.ts';
import { quoted } from '../model/text.ts';
import { RULE_NAMES } from '../model/verdict.ts';
import { lazy } from '../platform/lazy.ts';
import { LEVELS, type Settings } from './config.ts';
import { problemIn } from './problem.ts';
import type { Owner } from './sources.ts';

type Schema = Valibot.GenericSchema;

/** These name a path or a program, or widen an agent's reach, which a cloned repository must not be able to do. */
const USER_ONLY = ['board', 'channels', 'logRoots', 'scope', 'notify', 'shim'];

const SWITCH_WORDS: Record<string, boolean> = { on: true, off: false, true: true, false: false };

function suggestion(typed: unknown, known: readonly string[]): string {
  const { closest, distance } = lazy<typeof Levenshtein>('fastest-levenshtein');
  const word = String(typed).slice(0, 100).toLowerCase();
  const lowered = known.map((name) => name.toLowerCase());
  const best = lowered.find((name) => word.length > 2 && name.startsWith(word)) ?? closest(word, lowered);
  const isNear = best.startsWith(word) || word.startsWith(best) || distance(word, best) <= Math.max(2, best.length / 3);
  return isNear ? ` Did you mean "${known[lowered.indexOf(best)]}"?` : '';
}

function settingsSchema(v: typeof Valibot, owner: Owner, agents: string[]): Schema {
  const must = (what: string) => (issue: Valibot.BaseIssue<unknown>) => `must be ${what}, not ${issue.received}.`;
  // A key with nothing after it, as YAML has when its entries are commented out, sets nothing.
  const anyTable = v.pipe(
    v.custom<Record<string, unknown>>(isObject, must('a set of keys and values')),
    v.transform((table) => Object.fromEntries(Object.entries(table).filter(([, value]) => value !== null))),
  );
  const table = (entries: Record<string, Schema>): Schema => {
    const keys = Object.keys(entries);
    const optional = Object.fromEntries(Object.entries(entries).map(([key, schema]) => [key, v.optional(schema)]));
    const known = ` Known here: ${keys.filter((key) => key !== '$schema').join(', ')}.`;
    return v.pipe(
      anyTable,
      v.strictObject(optional, ({ input }) => `is not a setting.${suggestion(input, keys) || known}`),
    );
  };
  const choice = (options: readonly string[]): Schema =>
    v.picklist(options, (issue) => must(`one of ${options.join(', ')}`)(issue) + suggestion(issue.input, options));
  const converted = (convert: (value: unknown) => unknown, schema: Schema): Schema =>
    v.pipe(v.unknown(), v.transform(convert), schema);
  const list = (item: Schema): Schema =>
    converted((value) => (typeof value === 'string' ? [value] : value), v.array(item, must('a list')));

  // Tools that follow YAML 1.1 rewrite a bare `off` as `false`.
  const level = converted((value) => (value === false ? 'off' : value), choice(LEVELS));
  const amount = converted(
    (value) => (typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value),
    v.pipe(v.number(must('a number')), v.finite(must('a number')), v.gtValue(0, must('above 0'))),
  );
  const glob = v.pipe(v.string(must('a glob')), v.regex(/[^!./]/, must('a glob')), v.maxLength(1000, 'is too long.'));
  const path = v.pipe(v.string(must('a path')), v.regex(/^(\/|~\/|~$)/, must('a path that starts with / or ~/')));
  const userOnly = v.never('is read only from your own configuration, never from a repository. Move it there.');

  return table({
    // For editors only.
    $schema: converted(() => undefined, v.undefined()),
    rules: table(Object.fromEntries(RULE_NAMES.map((name) => [name, level]))),
    people: level,
    ignore: list(glob),
    idleMinutes: amount,
    snapshots: table({ days: amount, maxFileMegabytes: amount, maxTotalMegabytes: amount }),
    board: path,
    channels: list(path),
    logRoots: table(Object.fromEntries(agents.map((name) => [name, list(path)]))),
    scope: choice(['repository', 'machine']),
    notify: list(
      v.pipe(v.string(must('a program or an argument')), v.regex(/^[^\0]+$/, must('a program or an argument'))),
    ),
    shim: converted((value) => SWITCH_WORDS[String(value)] ?? value, v.boolean(must('true or false'))),
    ...(owner === 'repository' && Object.fromEntries(USER_ONLY.map((key) => [key, userOnly]))),
  });
}

export function checkSettings(file: string, value: unknown, owner: Owner, agents: string[]): Settings {
  const v = lazy<typeof Valibot>('valibot');
  const result = v.safeParse(settingsSchema(v, owner, agents), value, { abortPipeEarly: true });
  if (result.success) return result.output as Settings;
  const problems = result.issues.map((issue) => {
    const key = v.getDotPath(issue);
    return `${key ? quoted(key, 80) : 'the configuration'} ${issue.message}`;
  });
  throw problemIn(file, problems.join(' '));
}
