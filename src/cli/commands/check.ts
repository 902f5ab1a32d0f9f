import { preview } from '../../engine/judge.ts';
import { shellCommand } from '../../model/text.ts';
import { realPath } from '../../platform/paths.ts';
import { intentsOf } from '../../shell/intents.ts';
import type { Register } from '../command.ts';
import { currentContext } from '../context.ts';
import { answer } from '../output.ts';

function run(words: string[], options: { json?: boolean }): void {
  const text = words.length === 1 ? (words[0] ?? '') : shellCommand(words);
  const { refused, message, verdict } = preview(currentContext('check'), intentsOf(text, realPath('.')));
  const result = { blocked: refused, ...(verdict ?? { rule: null, action: 'allow' }), message: message ?? null };
  answer(options, result, () => message ?? 'Nothing is at stake: this would go through.');
  if (refused) process.exitCode = 1;
}

export const check: Register = (program) => {
  program
    .command('check')
    .description('give the verdict on a command without running it; exits 1 if it would be blocked')
    .argument('<command...>', 'after `--`: its words, or one argument of shell text')
    .option('--json', 'print JSON')
    .action(run);
};
