import { createProgram } from '../../src/cli/program.ts';
import { expect, test } from 'vitest';

const cell = (text) => text.replaceAll('|', '\\|');

function describeCommand(command, name) {
  const help = command.createHelp();
  const rows = [
    ...help.visibleArguments(command).map((argument) => [argument.name(), help.argumentDescription(argument)]),
    ...command.options.map((option) => [option.flags, help.optionDescription(option)]),
  ];
  const table = [
    '| Argument | Meaning |',
    '| --- | --- |',
    ...rows.map(([term, text]) => `| \`${cell(term)}\` | ${cell(text)} |`),
  ];
  const sentence = command.description().replace(/^./, (first) => first.toUpperCase());
  return [
    `## ${name}`,
    `    elbowroom ${name} ${command.usage()}`,
    `${sentence}.`,
    ...(rows.length > 0 ? [table.join('\n')] : []),
    ...command.commands.flatMap((child) => describeCommand(child, `${name} ${child.name()}`)),
  ];
}

test('docs/reference/commands.md is what the program says of itself', async () => {
  const page = [
    '# Commands',
    'Generated from the program. `npx vitest run test/cli/reference.test.js -u` rewrites it.',
    'Exit 0: fine. 1: blocked, or the thing asked for failed. 2: wrong usage or configuration.',
    ...(await createProgram()).commands.flatMap((command) => describeCommand(command, command.name())),
  ];

  await expect(`${page.join('\n\n')}\n`).toMatchFileSnapshot('../../docs/reference/commands.md');
});
