import { readdirSync } from 'node:fs';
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
    `### ${name}`,
    `    elbowroom ${name} ${command.usage()}`,
    `${sentence}.`,
    ...(rows.length > 0 ? [table.join('\n')] : []),
    ...command.commands.flatMap((child) => describeCommand(child, `${name} ${child.name()}`)),
  ];
}

test('docs/reference/commands.md is what the program says of itself', async () => {
  const { commands } = await createProgram('');
  const describeGroup = (heading) => [
    `## ${heading.replace(/:$/, '')}`,
    ...commands.filter((one) => one.helpGroup() === heading).flatMap((one) => describeCommand(one, one.name())),
  ];
  const page = [
    '# Commands',
    'Generated from the program. `npx vitest run test/cli/reference.test.js -u` rewrites it.',
    'Exit 0: fine. 1: blocked, or the thing asked for failed. 2: wrong usage or configuration.',
    ...[...new Set(commands.map((command) => command.helpGroup()))].flatMap(describeGroup),
  ];

  await expect(`${page.join('\n\n')}\n`).toMatchFileSnapshot('../../docs/reference/commands.md');
});

test('the help has every command under one of four headings, the everyday ones first', async () => {
  const program = await createProgram('--help');
  const files = readdirSync('src/cli/commands').map((name) => name.replace(/\.ts$/, ''));

  expect(program.commands.map((command) => command.name()).sort()).toEqual(files.sort());
  expect(program.helpInformation().match(/^\w.*:$/gm)).toEqual([
    'Options:',
    'Everyday:',
    'Looking closer:',
    'Between sessions:',
    'Setting up:',
  ]);
});

test('a run loads only the command that it names', async () => {
  expect((await createProgram('take')).commands.map((command) => command.name())).toEqual(['take']);
});
