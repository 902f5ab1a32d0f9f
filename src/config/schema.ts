import { closest, distance } from 'fastest-levenshtein';
import type * as Zod from 'zod/mini';
import { isObject } from '../model/json.ts';
import { quoted } from '../model/text.ts';
import { RULE_NAMES } from '../model/verdict.ts';
import { lazy } from '../platform/lazy.ts';
import { LEVELS, type Settings } from './config.ts';
import { problemIn } from './problem.ts';
import type { Owner } from './sources.ts';

type Schema = Zod.ZodMiniType;

/** These name a path or a program, or widen an agent's reach, which a cloned repository must not be able to do. */
const USER_ONLY = ['board', 'channels', 'logRoots', 'scope', 'notify', 'shim'];

const SWITCH_WORDS: Record<string, boolean> = { on: true, off: false, true: true, false: false };
/** "1.440" is refused: in much of the world that is over a thousand. */
const NUMBER_IN_QUOTES = /^\d+(\.\d\d?)?$/;

function suggestion(typed: unknown, known: readonly string[]): string {
  const word = String(typed).slice(0, 100).toLowerCase();
  const lowered = known.map((name) => name.toLowerCase());
  const best = lowered.find((name) => word.length > 2 && name.startsWith(word)) ?? closest(word, lowered);
  const isNear = best.startsWith(word) || word.startsWith(best) || distance(word, best) <= Math.max(2, best.length / 3);
  return word && isNear ? ` Did you mean "${known[lowered.indexOf(best)]}"?` : '';
}

const shown = (value: unknown): string =>
  typeof value === 'string'
    ? quoted(value, 80)
    : Array.isArray(value)
      ? 'a list'
      : isObject(value)
        ? 'a set of keys'
        : String(value);

const must =
  (what: string) =>
  ({ input }: { input?: unknown }) =>
    `must be ${what}, not ${shown(input)}.`;

function settingsSchema(z: typeof Zod, owner: Owner, agents: string[]): Schema {
  const converted = (convert: (value: unknown) => unknown, schema: Schema): Schema =>
    z.pipe(z.transform(convert), schema);
  // A key with nothing after it, as YAML has when its entries are commented out, sets nothing.
  const withoutNulls = (value: unknown): unknown =>
    isObject(value) ? Object.fromEntries(Object.entries(value).filter(([, entry]) => entry !== null)) : value;
  const table = (entries: Record<string, Schema>): Schema => {
    const keys = Object.keys(entries);
    const optional = Object.fromEntries(Object.entries(entries).map(([key, schema]) => [key, z.optional(schema)]));
    const known = ` Known here: ${keys.filter((key) => key !== '$schema').join(', ')}.`;
    const error: Zod.core.$ZodErrorMap = (issue) =>
      issue.code === 'unrecognized_keys'
        ? `is not a setting.${suggestion(issue.keys[0], keys) || known}`
        : must('a set of keys and values')(issue);
    return converted(withoutNulls, z.strictObject(optional, { error }));
  };
  const choice = (options: readonly string[]): Schema =>
    z.enum(options, {
      error: (issue) => must(`one of ${options.join(', ')}`)(issue) + suggestion(issue.input, options),
    });
  const list = (item: Schema): Schema =>
    converted((value) => (typeof value === 'string' ? [value] : value), z.array(item, { error: must('a list') }));
  const text = (pattern: RegExp, what: string): Zod.ZodMiniString =>
    z.string({ error: must(what) }).check(z.regex(pattern, { error: must(what) }));

  // Tools that follow YAML 1.1 rewrite a bare `off` as `false`.
  const level = converted((value) => (value === false ? 'off' : value), choice(LEVELS));
  const amount = converted(
    (value) => (typeof value === 'string' && NUMBER_IN_QUOTES.test(value) ? Number(value) : value),
    z.number({ error: must('a number') }).check(z.positive({ error: must('above 0') })),
  );
  const glob = text(/[^!./]/, 'a glob').check(z.maxLength(1000, 'is too long.'));
  const path = text(/^(\/|~\/|~$)/, 'a path that starts with / or ~/');
  const userOnly = z.never('is read only from your own configuration, never from a repository. Move it there.');

  return table({
    // For editors only.
    $schema: converted(() => undefined, z.undefined()),
    rules: table(Object.fromEntries(RULE_NAMES.map((name) => [name, level]))),
    people: level,
    ignore: list(glob),
    idleMinutes: amount,
    snapshots: table({ days: amount, maxFileMegabytes: amount, maxTotalMegabytes: amount }),
    board: path,
    channels: list(path),
    logRoots: table(Object.fromEntries(agents.map((name) => [name, list(path)]))),
    scope: choice(['repository', 'machine']),
    notify: list(text(/^[^\0]+$/, 'a program or an argument')),
    shim: converted((value) => SWITCH_WORDS[String(value)] ?? value, z.boolean({ error: must('true or false') })),
    ...(owner === 'repository' && Object.fromEntries(USER_ONLY.map((key) => [key, userOnly]))),
  });
}

export function checkSettings(file: string, value: unknown, owner: Owner, agents: string[]): Settings {
  const result = settingsSchema(lazy<typeof Zod>('zod/mini'), owner, agents).safeParse(value);
  if (result.success) return result.data as Settings;
  const problems = result.error.issues.map((issue) => {
    const key = [...issue.path, ...(issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])].join('.');
    return `${key ? quoted(key, 80) : 'the configuration'} ${issue.message}`;
  });
  throw problemIn(file, problems.join(' '));
}
