// Tools install their hooks wherever `core.hooksPath` points, so some end up among our dispatchers. Before that folder
// goes, the repository's own folder is made what it would have been without us.
import { cpSync, existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { applySteps, type Step } from '../../files/edits.ts';
import type { Repository } from '../../model/worktree.ts';
import { listFolder, readText, statOf } from '../../platform/disk.ts';
import { dispatcherDir, isLfsHook, ownHookFolders } from './dispatchers.ts';
import { EXECUTABLE, planStubRemoval } from './folder.ts';
import { FILE_HOOKS, FORWARDED_HOOKS, LAST_WORD, ON_DEMAND_HOOKS } from './names.ts';
import { SHEBANG, stubIn } from './stub.ts';

const HOOKS = [...FILE_HOOKS, ...FORWARDED_HOOKS, ...ON_DEMAND_HOOKS];

/** A tool has renamed our dispatcher and calls it. It would have renamed the repository's own hook. */
function setAside(own: string, hook: string, name: string): void {
  if (statOf(join(own, name))) return;
  if (statOf(join(own, hook))) renameSync(join(own, hook), join(own, name));
  else writeFileSync(join(own, name), SHEBANG, { mode: EXECUTABLE });
}

/** Like lefthook, this keeps a hook that is in the way as `.old`, unless that is lefthook's own. */
function copyOver(source: string, place: string): void {
  const [text, present] = [readText(source), readText(place)];
  if (present !== undefined) {
    if (present === text || isLfsHook(text)) return;
    if (present.includes('LEFTHOOK')) rmSync(place);
    else renameSync(place, `${place}.old`);
  }
  cpSync(source, place, { recursive: true });
}

function append(additions: string, place: string): void {
  const mode = existsSync(place) ? statSync(place).mode : EXECUTABLE;
  writeFileSync(place, `${readText(place) ?? SHEBANG}\n${additions}\n`, { mode });
}

function handBack(folder: string, own: string): void {
  if (!stubIn(readText(join(folder, LAST_WORD)))?.additions) applySteps(planStubRemoval(folder, LAST_WORD));
  // An `init` that was cut short leaves temporary files.
  const names = listFolder(folder).filter((name) => !name.endsWith('.tmp'));
  const files = names.map((name) => ({ name, stub: stubIn(readText(join(folder, name))) }));
  const renamed = files.filter(({ name, stub }) => stub && !HOOKS.includes(name) && !name.endsWith('.old'));
  const foreign = files.filter(({ stub }) => !stub || stub.additions);
  if (foreign.length > 0) mkdirSync(own, { recursive: true });
  for (const { name, stub } of renamed) {
    const hook = stub?.hook ?? HOOKS.find((one) => name.startsWith(one));
    if (foreign.some((file) => file.name === hook)) setAside(own, hook!, name);
  }
  for (const { name, stub } of foreign) {
    if (stub) append(stub.additions, join(own, name));
    else copyOver(join(folder, name), join(own, name));
  }
}

export function planHandBack(repository: Repository): Step[] {
  const path = dispatcherDir(repository);
  // A hooks path such as /dev/null can take no hook.
  const isUsable = (folder: string): boolean => !existsSync(folder) || statSync(folder).isDirectory();
  const apply = (): void =>
    handBack(path, ownHookFolders(repository).find(isUsable) ?? join(repository.commonDir, 'hooks'));
  return existsSync(path)
    ? [{ verb: 'remove', path, what: "our hooks; other tools' go to your own folder", apply }]
    : [];
}
