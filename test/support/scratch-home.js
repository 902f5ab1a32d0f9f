// Source that a test imports must never see the real home or the variables of an agent that runs the tests.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, vi } from 'vitest';

// Files share a worker. Undone any later, the last file's stub of HOME would bring back that file's deleted home.
vi.unstubAllEnvs();

const KEPT = /^(PATH|TMPDIR|NODE_ENV|VITEST.*|ELBOWROOM_TEST_.*)$/;
for (const name of Object.keys(process.env)) if (!KEPT.test(name)) delete process.env[name];

const home = realpathSync(mkdtempSync(join(tmpdir(), 'elbowroom-home-')));
Object.assign(process.env, { HOME: home, LANG: 'C.UTF-8', GIT_CONFIG_NOSYSTEM: '1' });
afterAll(() => rmSync(home, { recursive: true, force: true }));
