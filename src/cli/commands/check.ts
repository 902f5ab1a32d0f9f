import { AGENT_NAMES } from '../../agents/index.ts';
import { loadConfig } from '../../config/load.ts';
import { check as askEngine } from '../../engine/check.ts';
import { worktreeOf } from '../../git/locate.ts';
import { shellCommand } from '../../model/text.ts';
import { realPath } from '../../platform/paths.ts';
import { currentScope } from '../../platform/scope.ts';
import { wordSteps } from '../../wording/explanation.ts';
import type { Register } from '../command.ts';
import { answer } from '../output.ts';

function run(words: string[], options: { json?: boolean; explain?: boolean }): void {
  const command = words.length === 1 ? (words[0] ?? '') : shellCommand(words);
  const { explain } = options;
  const request = { ...currentScope(), gate: 'check', cwd: realPath('.'), command, dryRun: true, explain };
  // A wrong setting stops a command, where a gate would go on with the defaults.
  loadConfig(AGENT_NAMES, worktreeOf(request.cwd));
  const { refused, message, verdict, steps, failedOpen } = askEngine({
    ...request,
    caller: { words: ['elbowroom', 'check'] },
  });
  const result = { blocked: refused, ...(verdict ?? { rule: null, action: 'allow' }), message: message ?? null, steps };
  const text = message ?? 'Nothing is at stake: this would go through.';
  answer(options, result, () => (steps ? `${text}\n${wordSteps(steps)}` : text));
  if (refused || failedOpen) process.exitCode = 1;
}

export const check: Register = (program) => {
  program
    .command('check')
    .description('give the verdict on a command without running it; exits 1 if it would be blocked')
    .argument('<command...>', 'after `--`: its words, or one argument of shell text')
    .option('--explain', 'show each step: the footprint, the caller, the peers, the owners, the rule, and their times')
    .option('--json', 'print JSON')
    .action(run);
};
