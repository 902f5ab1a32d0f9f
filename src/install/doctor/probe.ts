import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { plainEnvironment } from '../../git/environment.ts';

/** Whether a command reaches a gate. With `ELBOWROOM_PROBE` set, a gate writes to that file and refuses. */
export function reachesGate(program: string, args: string[], cwd: string, env: NodeJS.ProcessEnv = {}): boolean {
  const folder = mkdtempSync(join(tmpdir(), 'elbowroom-probe-'));
  const probe = join(folder, 'fired');
  try {
    spawnSync(program, args, {
      cwd,
      env: { ...plainEnvironment(), GIT_CONFIG_COUNT: undefined, ...env, ELBOWROOM_PROBE: probe },
      stdio: 'ignore',
      timeout: 30_000,
    });
    return existsSync(probe);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
