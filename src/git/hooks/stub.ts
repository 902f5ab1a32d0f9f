// A stub is our marked block of sh in a hook file. It works under any file name, and it does not exit unless it
// refuses, because other installers rename the hook that they find or append to it.
import { shWord } from '../../files/template.ts';
import { hooksDir } from '../../platform/places.ts';
import { LAST_WORD } from './names.ts';

export const SHEBANG = '#!/bin/sh\n';

const BLOCK = /^# >>> elbowroom (\S+)\n[^]*?^# <<< elbowroom\n/m;
/** The first release installed one whole script under every hook's name. */
const FIRST_RELEASE = /^#!\/bin\/sh\n# elbowroom dispatcher, [^]*/;

const REBASE = '${GIT_DIR:-.git}/rebase-merge';

/** A rebase fires these hundreds of times, so its steps must get no further. hooks/git-hook-rebase leaves the mark. */
const WORTH_ASKING: Record<string, string> = {
  [LAST_WORD]: `[ "$1" = prepared ] && { [ ! "${REBASE}/elbowroom-$PPID" -nt "/proc/$PPID" ] || [ -e "${REBASE}/stopped-sha" ]; }`,
  'post-index-change': `[ ! -d "${REBASE}" ]`,
};

export const nameScripts = (): string => `elbowroom_hooks=${shWord(hooksDir())}`;

/** The sh test for whether hooks/git-hook should run. */
export const gateCondition = (hook: string): string =>
  [WORTH_ASKING[hook], '[ -r "$elbowroom_hooks/git-hook" ]'].filter(Boolean).join(' && ');

/** Lines that run the gate, and leave the standard input to whatever follows. */
export function gateLines(hook: string): string[] {
  // Sourcing it saves starting another sh. The options of a hook manager, such as `-e`, must not reach it.
  // It returns only if it is damaged, and that is no refusal.
  const run = `(set +eu; set -- ${hook} "$@"; . "$elbowroom_hooks/git-hook"; exit 0)`;
  const refuse = '  [ $? != 1 ] || exit 1';
  const withInput = [
    '  elbowroom_input=$(cat)',
    `  printf '%s\\n' "$elbowroom_input" 2>/dev/null | ${run}`,
    refuse,
    '  { command exec <<END; } 2>/dev/null || :',
    '$elbowroom_input',
    'END',
  ];
  const body = hook === LAST_WORD || hook === 'post-rewrite' ? withInput : [`  ${run}`, refuse];
  // `doctor` fires the gate, and must run nobody else's code.
  return [nameScripts(), `if ${gateCondition(hook)}; then`, ...body, 'fi', '[ -z "${ELBOWROOM_PROBE-}" ] || exit 0'];
}

export const stubText = (hook: string, lines: string[]): string =>
  [
    `# >>> elbowroom ${hook}`,
    '# `elbowroom init` rewrites this block. Lines that you add below it stay.',
    ...lines,
    '# <<< elbowroom\n',
  ].join('\n');

export interface Stub {
  /** Absent in a script of the first release, which goes by its file's name. */
  hook?: string;
  /** The file's text with the block replaced. */
  replacedBy(block: string): string;
  /** What others have added to the file. */
  additions: string;
}

export function stubIn(text = ''): Stub | undefined {
  if (FIRST_RELEASE.test(text)) return { replacedBy: (block) => SHEBANG + block, additions: '' };
  const hook = BLOCK.exec(text)?.[1];
  const replacedBy = (block: string): string => text.replace(BLOCK, () => block);
  return hook === undefined ? undefined : { hook, replacedBy, additions: replacedBy('').replace(SHEBANG, '').trim() };
}

/** The folder of scripts that a stub or a configured command runs. */
export const scriptsNamedIn = (text = ''): string | undefined =>
  /^elbowroom_hooks='((?:[^']|'\\'')*)'(?=[;\n])/m.exec(text)?.[1]?.replaceAll("'\\''", "'");
