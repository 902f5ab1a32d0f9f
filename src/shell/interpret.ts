// Follows a script as the shell would run it, without running anything. A branch that may be taken is followed.
import {
  parse,
  type AndOr,
  type Case,
  type CompoundList,
  type For,
  type If,
  type ParsedScript,
  type Pipeline,
  type PipelineNode,
  type Select,
  type Statement,
} from 'unbash';
import { realPath } from '../platform/paths.ts';
import { runCommand } from './command.ts';
import { testExpression } from './conditions.ts';
import { isKnown, UNKNOWN, UNKNOWN_FIELD } from './field.ts';
import { textMatcher } from './globs.ts';
import { MAX_ROUNDS, MAX_TEXT, TooComplex } from './limits.ts';
import { withRedirects } from './redirects.ts';
import { OPAQUE, Scope, SILENT, SUCCESS, type Outcome } from './scope.ts';
import { Trace } from './trace.ts';
import { expandPattern, expandWord } from './words.ts';

function runList(statements: readonly Statement[], scope: Scope): Outcome {
  let result = SUCCESS;
  for (const { command, background } of statements) {
    if (scope.jump) break;
    if (background) scope.trace.effects.detaches = true;
    const { ok, out } = run(command, background ? scope.subshell() : scope);
    result = { ok: background || ok, out: result.out + out };
    if (result.ok === false && scope.exitsOnError && command.type === 'Command') scope.jump = 'exit';
  }
  return result;
}

/** Follows each branch from the same start. An undefined one does nothing. */
function runAnyOf(branches: (((branch: Scope) => Outcome) | undefined)[], scope: Scope): Outcome {
  const scopes = branches.map(() => scope.subshell());
  const outputs = scopes.map((branch, index) => branches[index]?.(branch).out ?? '');
  scope.join(scopes);
  return outputs.every((out) => out === '') ? SILENT : OPAQUE;
}

/** Where nothing says otherwise a command is taken to succeed, so `a && cd b` moves and `a || cd b` does not. */
function runAndOr({ commands, operators }: AndOr, scope: Scope): Outcome {
  let result = SUCCESS;
  for (const [index, command] of commands.entries()) {
    const needed = operators[index - 1] !== '||';
    if (scope.jump) break;
    if (result.ok === !needed) continue;
    const isSure = result.ok !== undefined;
    const { ok, out } = run(command, isSure || needed ? scope : scope.subshell());
    if (!isSure) scope.jump = undefined;
    const printed = isSure || needed || out === '' ? out : UNKNOWN;
    // A sure failure after `&&` fails the list whether it is reached or not, and likewise a success after `||`.
    result = { ok: isSure || ok === !needed ? ok : undefined, out: result.out + printed };
  }
  return result;
}

function runPipeline({ commands, prefixes }: Pipeline, scope: Scope): Outcome {
  let result: Outcome = { out: scope.stdin };
  let { piped } = scope;
  for (const command of commands) {
    const stage = commands.length > 1 ? Object.assign(scope.subshell(), { stdin: result.out, piped }) : scope;
    if (command === commands.at(-1)) result = run(command, stage);
    else ({ result, excerpts: piped } = scope.trace.flow.capture(() => run(command, stage)));
  }
  const isNegated = prefixes.filter(({ type }) => type === 'Negation').length % 2 === 1;
  return { ...result, ok: result.ok === undefined ? undefined : result.ok !== isNegated };
}

function runIf(node: If, scope: Scope): Outcome {
  const { exitsOnError } = scope;
  scope.exitsOnError = false;
  const { ok } = run(node.clause, scope);
  scope.exitsOnError = exitsOnError;
  const [next, ...elif] = node.elif;
  const other = next ? { ...node, clause: next.clause, then: next.then, elif } : node.else;
  const then = (branch: Scope): Outcome => run(node.then, branch);
  const otherwise = (branch: Scope): Outcome => (other ? run(other, branch) : SUCCESS);
  return ok === undefined ? runAnyOf([then, otherwise], scope) : (ok ? then : otherwise)(scope);
}

function runCase({ word, items }: Case, scope: Scope): Outcome {
  const { text } = expandPattern(word, scope);
  const patterns = items.map((item) => item.pattern.map((each) => expandPattern(each, scope).pattern));
  if (!isKnown(text + patterns.join()) || items.some(({ terminator = ';;' }) => terminator !== ';;')) {
    return runAnyOf([undefined, ...items.map((item) => (branch: Scope) => run(item.body, branch))], scope);
  }
  const chosen = items.find((_, index) => patterns[index]?.some((pattern) => textMatcher(pattern)(text)));
  return chosen ? run(chosen.body, scope) : SUCCESS;
}

/** A loop whose rounds cannot be counted is followed once. */
const runUncounted = (body: CompoundList, scope: Scope): Outcome =>
  runAnyOf([undefined, (branch) => (run(body, branch), OPAQUE)], scope);

function runFor({ type, name, wordlist, body }: For | Select, scope: Scope): Outcome {
  const values = wordlist?.flatMap((word) => expandWord(word, scope)) ?? scope.lookUp('@');
  if (type === 'Select' || values.length > MAX_ROUNDS) {
    scope.variables.set(name.value, [UNKNOWN_FIELD]);
    return runUncounted(body, scope);
  }
  let out = values.every(({ text }) => isKnown(text)) ? '' : UNKNOWN;
  for (const value of values) {
    scope.variables.set(name.value, [value]);
    out += run(body, scope).out;
    if (scope.jump === 'continue') scope.jump = undefined;
    if (scope.jump) break;
  }
  if (scope.jump === 'break') scope.jump = undefined;
  return { out };
}

function runNode(node: PipelineNode | AndOr | CompoundList, scope: Scope): Outcome {
  switch (node.type) {
    case 'Command':
      if (scope.cwd && scope.trace.effects.folders.at(-1) !== scope.cwd) scope.trace.effects.folders.push(scope.cwd);
      return runCommand(node, scope, (body) => run(body, scope));
    case 'CompoundList':
      return runList(node.commands, scope);
    case 'AndOr':
      return runAndOr(node, scope);
    case 'Pipeline':
      return runPipeline(node, scope);
    case 'Redirected':
      return withRedirects(node.redirects, scope, () => run(node.command, scope));
    case 'BraceGroup':
      return run(node.body, scope);
    case 'Subshell':
      return run(node.body, scope.subshell());
    case 'Coproc':
      scope.trace.effects.detaches = true;
      return run(node.body, scope.subshell());
    case 'If':
      return runIf(node, scope);
    case 'Case':
      return runCase(node, scope);
    case 'For':
    case 'Select':
      return runFor(node, scope);
    case 'While': {
      const { ok } = run(node.clause, scope);
      return ok === (node.kind === 'until') ? SUCCESS : runUncounted(node.body, scope);
    }
    case 'ArithmeticFor':
      return runUncounted(node.body, scope);
    case 'Function':
      scope.functions.set(node.name.value, node.body);
      return SUCCESS;
    case 'TestCommand':
      return { ok: testExpression(node.expression, scope), out: '' };
    case 'ArithmeticCommand':
      for (const name of node.body.match(/[a-z_]\w*/gi) ?? []) scope.variables.delete(name);
      return SILENT;
  }
}

const run = (node: PipelineNode | AndOr | CompoundList, scope: Scope): Outcome =>
  scope.trace.nested(() => runNode(node, scope));

function interpret(source: ParsedScript | string, scope: Scope): Outcome {
  if (typeof source === 'string') {
    if (source.length > MAX_TEXT) throw new TooComplex();
    scope.trace.spend(source.length);
  }
  const script = typeof source === 'string' ? parse(source) : source;
  if (!script.errors?.length) return runList(script.commands, scope);
  scope.trace.couldWrite();
  return OPAQUE;
}

/** Returns the shell as the text leaves it. */
export function follow(text: string, cwd: string, when: 'upcoming' | 'logged', hasShim = false): Scope {
  const trace = new Trace(when === 'upcoming');
  const scope = Object.assign(new Scope(trace, interpret, realPath(cwd)), { hasShim });
  try {
    interpret(text, scope);
  } catch (error) {
    // A RangeError is the engine's own limit on the stack or on a string.
    if (!(error instanceof TooComplex || error instanceof RangeError)) throw error;
    trace.couldWrite();
  }
  return scope;
}
