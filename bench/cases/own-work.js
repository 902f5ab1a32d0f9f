// The commands for one's own lines, each on a file that the caller shares with a peer.
import { execFileSync } from 'node:child_process';
import { changeLine, fileName } from '../files.js';
import { withHookFiles } from '../git-hooks.js';
import { inTurns, timeOnce } from '../timing.js';

function ownWork(name, target, argsOf) {
  function sample(workload) {
    const { caller, peer } = workload;
    const file = workload.untouchedFile();
    changeLine(peer, file, 5);
    changeLine(caller, file, 30);
    const check = ({ status, told }) => status === 0 && told.includes(fileName(file));
    const { cwd } = caller.session;
    const time = timeOnce({ argv: ['elbowroom', name, ...argsOf(file)], cwd, env: caller.env, check });
    // Otherwise each sample would leave the next one more changed files than the workload has.
    const env = { ...caller.env, ...withHookFiles(workload) };
    execFileSync('git', ['checkout-index', '-f', '-u', fileName(file)], { cwd, env });
    return time;
  }
  return {
    name: `own-${name}`,
    target,
    unit: 'N',
    measure: (workload, runs) => inTurns(() => sample(workload), { runs }),
  };
}

export const ownWorkCommands = [
  ownWork('commit', 12, () => ['-m', 'Change my lines']),
  ownWork('discard', 12, (file) => [fileName(file)]),
  ownWork('diff', 5, () => []),
];
