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
const namesIn = (text: string): string[] => text.match(/[a-z][\w.-]+/gi) ?? [];

function namesChangedBy(edit: Edit, path: string): string[] {
  const lines = edit.lines.filter((line) => line.path === path && !line.mark?.cosmetic);
  return lines.flatMap(({ text }) => namesIn(text));
}

function linkToManifests(lockEdit: Edit, lock: string, manifests: [path: string, edit: Edit][]): void {
  const names = new Set(namesChangedBy(lockEdit, lock));
  const edits = manifests.map(([, edit]) => edit);
  const named = manifests
    .filter(
      ([path, edit]) => edit.mark.at <= lockEdit.mark.at && namesChangedBy(edit, path).some((name) => names.has(name)),
    )
    .map(([, edit]) => edit);
  if (lockEdit.authors.length === 0) {
    for (const edit of named.length > 0 ? named : edits) link(lockEdit, edit);
    lockEdit.authors = [...new Set(named.flatMap(({ authors }) => authors))];
    return;
  }
  // An installer changes both files in one edit. Otherwise the lock file may follow from any of its author's.
  const own = edits.includes(lockEdit)
    ? []
    : edits.filter(({ authors }) => authors.some((id) => lockEdit.authors.includes(id)));
  for (const edit of [...named, ...own]) link(lockEdit, edit);
}

/** A workspace has one lock file for all the manifests below it. */
export function entangleLockFiles(files: Map<string, Line[]>): void {
  for (const [lock, lockLines] of files) {
    const name = manifestNameOf(lock);
    if (!name) continue;
    const manifests = [...files]
      .filter(([path]) => basename(path) === name && isWithin(dirname(lock), path))
      .flatMap(([path, lines]) => editsOf(lines).map((edit): [string, Edit] => [path, edit]));
    for (const edit of editsOf(lockLines)) linkToManifests(edit, lock, manifests);
  }
}
