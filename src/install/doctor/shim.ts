import { delimiter, join } from 'node:path';
import { AGENT_NAMES } from '../../agents/index.ts';
import { loadConfigOrDefaults } from '../../config/load.ts';
import { shimDir } from '../../git/environment.ts';
import type { Worktree } from '../../model/worktree.ts';
import { presentAgents } from '../plan.ts';
import { registrationOf } from '../registry.ts';
import type { Finding } from './finding.ts';
import { reachesGate } from './probe.ts';

const part = 'git shim';
/** A dry run, in case it reaches the real git. */
const PROBE = ['clean', '--dry-run'];

/** Has each agent's hook make the PATH of its commands, and runs git there. */
function checkAgentPaths({ root }: Worktree, mend: string): Finding[] {
  if (!loadConfigOrDefaults(AGENT_NAMES).config.shim)
    return [{ ok: true, part, what: 'turned off for agents by `shim: false`' }];
  return presentAgents().map(({ name, hooks }) => {
    const PATH = hooks.commandPath?.();
    if (PATH === undefined) return { ok: true, part, what: `no hook can put it on the PATH of ${name}` };
    return reachesGate('git', PROBE, root, { PATH })
      ? { ok: true, part, what: `it fires on the PATH of ${name}` }
      : { ok: false, part: name, what: 'its hook does not put the git shim on the PATH', mend };
  });
}

export function checkShim(worktree: Worktree, mend: string): Finding[] {
  if (!reachesGate(join(shimDir(), 'git'), PROBE, worktree.root))
    return [{ ok: false, part, what: 'it does not reach its gate', mend }];
  const isOnPath = process.env.PATH?.split(delimiter).includes(shimDir());
  return [
    { ok: true, part, what: isOnPath ? 'it fires, and is on PATH' : 'it fires, but is not on your PATH (optional)' },
    ...(registrationOf(worktree)?.agents ? checkAgentPaths(worktree, mend) : []),
  ];
}
