// With ELBOWROOM_TEST_SYSTEM=macos, the tests and every program that they start take this Linux for a Mac.
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

/** Holds a `ps` and an `lsof` that answer as those of macOS do. */
export const MAC_PROGRAMS = fileURLToPath(new URL('bin', import.meta.url));
const PRELOAD = fileURLToPath(new URL('darwin.cjs', import.meta.url));

if (process.env.ELBOWROOM_TEST_SYSTEM === 'macos') {
  createRequire(import.meta.url)(PRELOAD);
  process.env.NODE_OPTIONS = `--require ${JSON.stringify(PRELOAD)}`;
  process.env.PATH = `${MAC_PROGRAMS}:${process.env.PATH}`;
}
