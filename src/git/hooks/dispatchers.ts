// Where `core.hooksPath` is set, the folder that it names may be tracked, shared with other repositories, or missing
// in a new worktree. So we name a folder of our own instead, whose hooks go on to run the ones in that folder.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { planRemoval, type Step, stepsFor } from '../../files/edits.ts';
import { fillTemplate } from '../../files/template.ts';
import type { Repository } from '../../model/worktree.ts';
import { readText } from '../../platform/disk.ts';
import { worktreesOf } from '../locate.ts';
import { EXECUTABLE, planGate, planStub } from './folder.ts';
import { hooksPaths, isOurHooksPath } from './git-config.ts';
import { FILE_HOOKS, FORWARDED_HOOKS, ON_DEMAND_HOOKS } from './names.ts';
import { SHEBANG, stubIn, stubText } from './stub.ts';

const WHAT = 'git hooks, which also run the ones you have';

export const dispatcherDir = ({ stateDir }: Repository): string => join(stateDir, 'hooks');

/** The files that hooks/dispatcher reads. */
export const dispatcherFiles = ({ stateDir }: Repository): string[] =>
  ['dispatcher', 'forwarders', 'own-hooks'].map((name) => join(stateDir, name));

/** Where git would look for hooks without us: for the main worktree first, then wherever that differs. */
export function ownHookFolders(repository: Repository): string[] {
  const { commonDir } = repository;
  const own = hooksPaths(commonDir).findLast((setting) => setting.scope !== 'worktree' && !isOurHooksPath(setting));
  if (!own) return [join(commonDir, 'hooks')];
  const starts = [...worktreesOf(repository).map(({ root }) => root), commonDir];
  return [...new Set(starts.map((start) => resolve(start, own.value || '/dev/null')))];
}

/** As `git lfs install` writes it. It can be written again at any time. */
export const isLfsHook = (text = ''): boolean => /^#!\/bin\/sh\ncommand -v git-lfs .*\ngit lfs \S+ "\$@"\n$/.test(text);

const forward = (hook: string): string[] => [`er_name=${hook}`, '. "${0%/elbowroom/hooks/*}/elbowroom/dispatcher"'];
const forwarder = (hook: string): string => SHEBANG + stubText(hook, forward(hook));

function planOnDemand(folder: string, hook: string, ownFolders: string[]): Step[] {
  const path = join(folder, hook);
  const present = readText(path);
  const own = ownFolders.map((one) => join(one, hook)).filter(existsSync);
  if (own.length === 0) return stubIn(present)?.additions === '' ? planRemoval(WHAT, path) : [];
  // `git lfs install` fails unless it finds its own text there.
  const lfsHook = own.map(readText).every(isLfsHook) ? readText(own[0]!) : undefined;
  const isReplaceable = present === undefined || isLfsHook(present) || stubIn(present)?.additions === '';
  return isReplaceable ? stepsFor({ path, content: lfsHook ?? forwarder(hook), mode: EXECUTABLE, what: WHAT }) : [];
}

export function planDispatchers(repository: Repository, ownFolders: string[]): Step[] {
  const { stateDir } = repository;
  const folder = dispatcherDir(repository);
  const spare = ON_DEMAND_HOOKS.map((hook) => ({ path: join(stateDir, 'forwarders', hook), content: forwarder(hook) }));
  const scripts = [{ path: join(stateDir, 'dispatcher'), content: fillTemplate('dispatcher') }, ...spare];
  const steps = [
    ...stepsFor(...scripts.map((script) => ({ ...script, mode: EXECUTABLE, what: WHAT }))),
    ...ON_DEMAND_HOOKS.flatMap((hook) => planOnDemand(folder, hook, ownFolders)),
    ...FORWARDED_HOOKS.flatMap((hook) => planStub(folder, hook, forward(hook))),
    ...FILE_HOOKS.flatMap((hook) => planGate(folder, hook, forward(hook))),
  ];
  return steps.map((step) => ({ ...step, what: WHAT }));
}
