import { Option } from 'commander';
import { AGENT_NAMES } from '../../agents/index.ts';
import { loadConfig } from '../../config/load.ts';
import { publishShimSetting } from '../../gates/agent-shim.ts';
import { worktreeOf } from '../../git/locate.ts';
import { planInit, presentAgents } from '../../install/plan.ts';
import { watcherState } from '../../journal/watcher-state.ts';
import { printable } from '../../model/text.ts';
import { realPath } from '../../platform/paths.ts';
import { startWatcher } from '../../watcher/control.ts';
import { currentRepository, type Register } from '../command.ts';
import { describePlan } from '../edit-list.ts';
import { requireGates } from '../gates.ts';
import { print } from '../output.ts';

interface Options {
  agents: boolean;
  watch: boolean;
  mcp?: boolean;
  dryRun?: boolean;
}

function describeAgents(options: Options): string[] {
  if (!options.agents) return [];
  const agents = presentAgents();
  if (agents.length === 0) return ['No agent was found. Run this again after you have installed one.'];
  return [
    `Agents: ${agents.map(({ name }) => name).join(', ')}. Restart running sessions, so that they load the hooks.`,
    ...agents.flatMap(({ hooks }) => hooks.advice ?? []),
  ];
}

async function run(options: Options): Promise<void> {
  requireGates('init');
  const repository = currentRepository();
  const worktree = worktreeOf(realPath('.'));
  loadConfig(AGENT_NAMES, worktree);
  const plan = planInit(repository, options);
  const changes = describePlan(plan);
  if (options.dryRun) {
    print(`This is what init would do:\n${changes}`);
    if (options.watch && watcherState(repository).state !== 'running') print('It would start the watcher.');
    return;
  }
  plan.apply();
  publishShimSetting();
  print(`elbowroom guards ${printable(worktree?.root ?? repository.commonDir)} and its other worktrees.\n${changes}`);
  describeAgents(options).forEach(print);
  if (options.watch) {
    await startWatcher(repository);
    print('The watcher is running.');
  }
}

export const init: Register = (program) => {
  program
    .command('init')
    .description('guard this repository: install the git hooks and the hooks of each agent found, start the watcher')
    .option('--no-agents', "leave the agents' settings alone")
    .option('--no-watch', 'do not start the watcher')
    .addOption(new Option('--mcp', 'also register the MCP server with each agent').conflicts('agents'))
    .option('--dry-run', 'show the changes, and make none')
    .action(run);
};
