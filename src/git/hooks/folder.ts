// Our stubs in a folder of hooks that other tools write to as well. Their files are never overwritten or edited.
import { chmodSync, mkdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { planRemoval, type Step, stepsFor } from '../../files/edits.ts';
import { createOnce } from '../../files/write.ts';
import { listFolder, readText, statOf } from '../../platform/disk.ts';
import { LAST_WORD } from './names.ts';
import { gateLines, SHEBANG, stubIn, stubText } from './stub.ts';

const WHAT = 'git hooks, beside the ones you have';
export const EXECUTABLE = 0o755;

/** The hook that was in a stub's place, and that the stub runs. */
const displacedBy = (text = ''): string | undefined => /[\w-]+\.before-elbowroom-\d+/.exec(text)?.[0];

/** The file whose stub runs when git fires a hook: the hook itself, or ours that it has set aside and calls. */
export function stubRunBy(folder: string, hook: string): string | undefined {
  const text = readText(join(folder, hook));
  if (text === undefined) return undefined;
  if (stubIn(text)) return join(folder, hook);
  // The pre-commit framework calls `<hook>.legacy` from its Python code. Others name the file, or its ending.
  const isCalled = (name: string): boolean =>
    text.includes(name === `${hook}.legacy` ? 'pre_commit' : name.replace(hook, '') || hook);
  return listFolder(folder)
    .filter(isCalled)
    .map((name) => join(folder, name))
    .flatMap((path) => [path, ...listFolder(path).map((name) => join(path, name))])
    .find((path) => stubIn(readText(path))?.hook === hook);
}

/** An installer may be at work at this very moment, and then its file stays. */
function create(path: string, content: string): void {
  mkdirSync(dirname(path), { recursive: true });
  if (createOnce(path, content)) chmodSync(path, EXECUTABLE);
}

/** Writes or renews a stub, unless another tool has the name. */
export function planStub(folder: string, hook: string, lines: string[]): Step[] {
  const [path, block] = [join(folder, hook), stubText(hook, lines)];
  if (!statOf(path)) return [{ verb: 'add', path, what: WHAT, apply: () => create(path, SHEBANG + block) }];
  const stub = stubIn(readText(path));
  return stub ? stepsFor({ path, content: stub.replacedBy(block), mode: EXECUTABLE, what: WHAT }) : [];
}

const callDisplaced = (name: string): string[] => [`[ ! -x "\${0%/*}/${name}" ] || "\${0%/*}/${name}" "$@" || exit`];

/** Lefthook and the pre-commit framework keep our stub under these names, and do not miss it. */
function planBackupRemoval(path: string): Step[] {
  const isOnlyOurs = (text?: string): boolean => stubIn(text)?.additions === '' && !displacedBy(text);
  return planRemoval(WHAT, ...[`${path}.old`, `${path}.legacy`].filter((backup) => isOnlyOurs(readText(backup))));
}

function planDisplacement(folder: string, hook: string): Step[] {
  const path = join(folder, hook);
  // A name of its own each time, so that no hook is lost and no chain of hooks can loop.
  let number = 1;
  while (statOf(`${path}.before-elbowroom-${number}`)) number++;
  const name = `${hook}.before-elbowroom-${number}`;
  const apply = (): void => {
    renameSync(path, join(folder, name));
    create(path, SHEBANG + stubText(hook, [...gateLines(hook), ...callDisplaced(name)]));
  };
  const what = `the gate, and then the hook that is there now, as ${name}`;
  // Lefthook cannot install again while its backup is in the way.
  return [...planBackupRemoval(path), { verb: 'change', path, what, apply }];
}

/**
 * A hook that another tool has is left to it, except for the one that we cannot do without.
 * @param next lines to run after the gate
 */
export function planGate(folder: string, hook: string, next: string[] = []): Step[] {
  const path = join(folder, hook);
  if (hook === LAST_WORD && statOf(path) && !stubRunBy(folder, hook)) return planDisplacement(folder, hook);
  const displaced = displacedBy(readText(path));
  return planStub(folder, hook, [...gateLines(hook), ...(displaced ? callDisplaced(displaced) : next)]);
}

/** A stub that another tool has set aside stays, since that tool may call it. It does nothing in an unguarded repository. */
export function planStubRemoval(folder: string, hook: string): Step[] {
  const path = join(folder, hook);
  const text = readText(path);
  const [stub, displaced] = [stubIn(text), displacedBy(text)];
  if (!stub) return planBackupRemoval(path);
  if (displaced && statOf(join(folder, displaced))) {
    // What others have appended runs after the displaced hook, so the stub stays to run both.
    if (stub.additions) return [];
    return [{ verb: 'change', path, what: WHAT, apply: () => renameSync(join(folder, displaced), path) }];
  }
  return stepsFor({ path, content: stub.additions ? stub.replacedBy('') : undefined, what: WHAT });
}
