// A lock file that is committed ahead of its manifest breaks a clean install.
import { basename, dirname } from 'node:path';
import { isWithin } from '../../platform/paths.ts';
import { type Edit, editsOf, type Line, link } from './edits.ts';

const LOCKS_BY_MANIFEST: Record<string, string[]> = {
  'package.json': ['package-lock.json', 'npm-shrinkwrap.json', 'yarn.lock', 'pnpm-lock.yaml', 'bun.lock', 'bun.lockb'],
  'deno.json': ['deno.lock'],
  'Cargo.toml': ['Cargo.lock'],
  'pyproject.toml': ['uv.lock', 'poetry.lock', 'pdm.lock', 'pylock.toml'],
  Pipfile: ['Pipfile.lock'],
  'go.mod': ['go.sum'],
  Gemfile: ['Gemfile.lock'],
  Podfile: ['Podfile.lock'],
  'composer.json': ['composer.lock'],
  'pubspec.yaml': ['pubspec.lock'],
  'mix.exs': ['mix.lock'],
  'Package.swift': ['Package.resolved'],
  'flake.nix': ['flake.lock'],
};

const MANIFEST_BY_LOCK = new Map(
  Object.entries(LOCKS_BY_MANIFEST).flatMap(([manifest, locks]) => locks.map((lock) => [lock, manifest])),
);

/** The name of the manifest, if the path is a lock file's. */
export const manifestNameOf = (path: string): string | undefined => MANIFEST_BY_LOCK.get(basename(path));

/** What could be a package's name. */
const namesIn = (text: string): string[] => text.match(/[a-z@][\w@./-]+/gi) ?? [];

function namesChangedBy(edit: Edit, path: string): string[] {
  const lines = edit.lines.filter((line) => line.path === path && !line.mark?.cosmetic);
  return lines.flatMap(({ text }) => namesIn(text));
}

function linkToManifest(lockEdit: Edit, lock: string, manifest: string, manifestEdits: Edit[]): void {
  const names = new Set(namesChangedBy(lockEdit, lock));
  // An installer changes both files in one edit. Otherwise nothing tells which edit the lock file follows from.
  const isSeparate = !manifestEdits.includes(lockEdit);
  for (const edit of manifestEdits) {
    const isSameAuthor = lockEdit.authors.length === 0 || edit.authors.some((id) => lockEdit.authors.includes(id));
    const isNamed = edit.mark.at <= lockEdit.mark.at && namesChangedBy(edit, manifest).some((name) => names.has(name));
    if ((isSeparate && isSameAuthor) || isNamed) link(lockEdit, edit);
  }
}

/** A workspace has one lock file for all the manifests below it. */
export function entangleLockFiles(files: Map<string, Line[]>): void {
  for (const [lock, lockLines] of files) {
    const name = manifestNameOf(lock);
    if (!name) continue;
    for (const [path, lines] of files) {
      if (basename(path) !== name || !isWithin(dirname(lock), path)) continue;
      for (const edit of editsOf(lockLines)) linkToManifest(edit, lock, path, editsOf(lines));
    }
  }
}
