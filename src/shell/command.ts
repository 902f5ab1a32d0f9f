import { basename } from 'node:path';
import type { Command, CommandArgument, Function as ShellFunction } from 'unbash';
import { literal, type Field } from './field.ts';
import { PROGRAMS } from './programs/index.ts';
import { prefixProgram } from './programs/prefixes.ts';
import { withRedirects } from './redirects.ts';
import { SILENT, SUCCESS, type Outcome, type Scope } from './scope.ts';
import { assign, expandWord } from './words.ts';

/** `./rm` or `scripts/install` is somebody's own program, whatever its name. */
const programName = (text: string): string => (/(^\/|\/\.bin\/|venv\/bin\/)/.test(text) ? basename(text) : text);

function runProgram([first, ...args]: Field[], scope: Scope): Outcome {
  if (!first) return SILENT;
  scope.trace.spend(0, args.length);
  const name = programName(first.text);
  const program = PROGRAMS.get(name.replace(/^(python|pypy)[\d.]+$/, '$1')) ?? prefixProgram;
  // `/usr/bin/git` is not looked up on the PATH.
  const own =
    scope.hasShim && first.text.endsWith('/git') ? Object.assign(scope.subshell(), { hasShim: false }) : scope;
  return scope.trace.nested(() => program({ name, args, scope: own, run: runProgram }));
}

/** Only `export`, `local` and their like have assignments among their arguments. */
function expandArgument(argument: CommandArgument, scope: Scope): Field[] {
  if (argument.type === 'Word') return expandWord(argument, scope);
  assign(argument, scope);
  return [literal(argument.name)];
}

/** Returns a function that puts the variables back as they are now. */
function remember(names: string[], scope: Scope): () => void {
  const saved = names.map((name) => ({ name, value: scope.variables.get(name), exported: scope.exported.has(name) }));
  return () => {
    for (const { name, value, exported } of saved) {
      if (value) scope.variables.set(name, value);
      else scope.variables.delete(name);
      if (!exported) scope.exported.delete(name);
    }
  };
}

export function runCommand(command: Command, scope: Scope, runBody: (body: ShellFunction['body']) => Outcome): Outcome {
  const words = command.name ? [command.name, ...command.args] : [];
  const fields = words.flatMap((word) => expandArgument(word, scope));
  const assignments = command.prefix.filter((item) => item.type === 'Assignment');
  const [name, ...args] = fields;
  if (!name) {
    for (const assignment of assignments) assign(assignment, scope);
    const isPlain = !assignments.some(({ text }) => /\$\(|`/.test(text));
    return withRedirects(command.redirects, scope, () => (isPlain ? SUCCESS : SILENT));
  }

  const body = scope.functions.get(name.text);
  const outcome = withRedirects(command.redirects, scope, () => {
    const restore = remember([...assignments.map((each) => each.name), ...(body ? ['@'] : [])], scope);
    for (const assignment of assignments) {
      assign(assignment, scope);
      scope.exported.add(assignment.name);
    }
    if (body) scope.variables.set('@', args);
    const result = body ? runBody(body) : runProgram(fields, scope);
    if (body && scope.jump === 'return') scope.jump = undefined;
    restore();
    return result;
  });
  scope.variables.set('_', fields.slice(-1));
  return outcome;
}
