import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** A folder of `src` imports only from the rows above its own. */
const ROWS = [
  ['model'],
  ['platform'],
  ['files'],
  ['config', 'git', 'shell'],
  ['agents', 'journal', 'snapshots'],
  ['sessions'],
  ['ownership', 'footprint'],
  ['rules', 'work', 'messages'],
  ['wording'],
  ['alerts'],
  ['engine'],
  ['gates', 'watcher', 'install', 'queries'],
  ['mcp'],
  ['cli'],
];

const importOrder = ROWS.flatMap((row, index) =>
  row.map((folder) => {
    const forbidden = ROWS.slice(index)
      .flat()
      .filter((other) => other !== folder);
    const patterns = [
      { regex: `^(\\.\\./)+(${forbidden.join('|')})/`, message: `${folder} imports only from the rows above its own.` },
      { regex: '/agents/[^/]+/', message: 'Only src/agents names an agent.' },
    ];
    return { files: [`src/${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
  }),
);

/** Below the ways in, a caller's variables come with its request, and the system is asked through `platform`. */
const noProcessState = {
  files: ROWS.slice(0, -3).flatMap((row) => row.map((folder) => `src/${folder}/**`)),
  ignores: ['src/platform/**'],
  rules: {
    'no-restricted-properties': [
      'error',
      { object: 'process', property: 'env', message: 'Use environment() from platform/scope.ts.' },
      { object: 'process', property: 'platform', message: 'Use system() from platform/system.ts.' },
    ],
  },
};

export default [
  { ignores: ['dist', 'test/fixtures'] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  ...importOrder,
  noProcessState,
];
