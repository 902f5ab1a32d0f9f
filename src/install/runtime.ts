// What hooks need in the data folder, where it outlives the npm package: the launcher, the scripts and the shim.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Edit, type Step, stepsFor } from '../files/edits.ts';
import { fillTemplate, shWord } from '../files/template.ts';
import { shimDir } from '../git/environment.ts';
import { dataDir, hooksDir, launcherPath, packageDir } from '../platform/places.ts';

const SCRIPT = 0o700;
/** These scripts are installed in other places. */
const NOT_COPIED = ['launcher', 'dispatcher'];

function launcher(): Edit {
  const content = fillTemplate('launcher', {
    NODE: shWord(process.execPath),
    PACKAGE: shWord(packageDir()),
    DATA_HOME: shWord(process.env.XDG_DATA_HOME ? dirname(dataDir()) : ''),
  });
  return { path: launcherPath(), content, mode: SCRIPT, what: 'the launcher' };
}

/** The copies of the package's scripts that are missing or out of date. */
export function planScripts(): Step[] {
  const source = join(packageDir(), 'hooks');
  const names = readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter((name) => !NOT_COPIED.includes(name))
    .filter((name) => statSync(join(source, name)).isFile());
  const copies = names.map((name) => ({
    ...(name === 'git'
      ? { path: join(shimDir(), name), what: 'the git shim' }
      : { path: join(hooksDir(), name), what: 'the hook scripts' }),
    content: readFileSync(join(source, name)),
    mode: SCRIPT,
  }));
  return stepsFor(...copies);
}

export const planRuntime = (): Step[] => [...stepsFor(launcher()), ...planScripts()];
