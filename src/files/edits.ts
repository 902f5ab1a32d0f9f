// `init` and `uninstall` plan every step before they take any, so that a refusal leaves nothing half done.
import { chmodSync, existsSync, rmSync, statSync } from 'node:fs';
import { readBytes, statOf } from '../platform/disk.ts';
import { realPath } from '../platform/paths.ts';
import { replaceFile } from './write.ts';

export interface Step {
  verb: 'add' | 'change' | 'remove';
  path: string;
  /** What the user is told. Steps that share it are listed as one. */
  what: string;
  apply(): void;
}

/** How a file should be. */
export interface Edit {
  path: string;
  /** Undefined removes the file or folder. */
  content: string | Buffer | undefined;
  /** Where it is absent, a file keeps its mode, and a new one is private. */
  mode?: number;
  what: string;
}

function isNeeded({ path, content, mode }: Edit): boolean {
  if (content === undefined) return statOf(path) !== undefined;
  if (!readBytes(path)?.equals(Buffer.from(content))) return true;
  return mode !== undefined && (statSync(path).mode & 0o100) !== (mode & 0o100);
}

function applyEdit({ path, content, mode }: Edit): void {
  if (content === undefined) return rmSync(path, { recursive: true, force: true });
  // Settings are often symlinks into a folder of dotfiles.
  const target = realPath(path);
  const wanted = mode ?? (existsSync(target) ? statSync(target).mode & 0o7777 : 0o600);
  replaceFile(target, content, wanted);
  chmodSync(target, wanted);
}

/** A step for each edit that would change something. */
export const stepsFor = (...edits: Edit[]): Step[] =>
  edits.filter(isNeeded).map((edit) => ({
    verb: edit.content === undefined ? 'remove' : existsSync(edit.path) ? 'change' : 'add',
    path: edit.path,
    what: edit.what,
    apply: () => applyEdit(edit),
  }));

export const planRemoval = (what: string, ...paths: string[]): Step[] =>
  stepsFor(...paths.map((path) => ({ path, content: undefined, what })));

export const applySteps = (steps: Step[]): void => steps.forEach((step) => step.apply());
