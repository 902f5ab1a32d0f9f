// The whole of what the caller came to do. The agent hook is given it. The shim and git's hooks see one git command,
// and find the rest of the shell command in the caller's log.
import { footprintsOf } from '../footprint/footprints.ts';
import { resolveInvocation } from '../git/invocation.ts';
import type { Footprint } from '../model/footprint.ts';
import { subcommandOf } from '../model/git-words.ts';
import type { Intent } from '../model/intent.ts';
import { callerId } from '../model/session.ts';
import type { BlockedSteps, GitStep } from '../rules/offers/offer-facts.ts';
import { intentsOf } from '../shell/intents.ts';
import type { Context } from './context.ts';

export interface Command {
  intents: Intent[];
  footprints: Footprint[];
}

/** The running shell command, from the refused git command on. What came before it has run. */
function restOfRunningCommand({ sessions, caller }: Context, { intent, subcommand }: Footprint): Command {
  const running = sessions
    .commandsBetween(Date.now(), Date.now())
    .findLast(({ session, endedAt }) => session === callerId(caller) && !endedAt);
  const logged = running ? intentsOf(running.text, running.cwd) : [];
  const typed = intent.kind === 'git' ? intent.args : [];
  const indexOf = (matches: (args: string[]) => boolean): number =>
    logged.findIndex((one) => one.kind === 'git' && matches(one.args));
  const exact = indexOf((args) => args.join() === typed.join());
  const index = exact >= 0 ? exact : indexOf((args) => subcommandOf(args) === subcommand);
  if (index < 0) return { intents: [intent], footprints: [] };
  // The gate has the real arguments, where the system shows them.
  const intents = [
    typed.length > 1 ? { ...logged[index], ...intent } : logged[index],
    ...logged.slice(index + 1),
  ] as Intent[];
  return { intents, footprints: intents.length > 1 ? footprintsOf(intents) : [] };
}

function stepsOf(intents: Intent[], footprints: Footprint[], root: string | undefined): GitStep[] {
  return intents.flatMap((intent) => {
    const invocation = intent.kind === 'git' ? resolveInvocation(intent) : undefined;
    if (intent.kind !== 'git' || !invocation || invocation.worktree.root !== root) return [];
    const { subcommand, args, cwd } = invocation;
    return {
      subcommand,
      args,
      cwd,
      stdin: intent.stdin,
      footprints: footprints.filter((one) => one.intent === intent),
    };
  });
}

/** @param given the request's command, if it is a whole shell command */
export function blockedSteps(context: Context, refused: Footprint, given: Command | undefined): BlockedSteps {
  const isGiven = given?.intents.includes(refused.intent);
  const { intents, footprints } = given && isGiven ? given : restOfRunningCommand(context, refused);
  const index = Math.max(0, intents.indexOf(refused.intent));
  const texts = intents.flatMap((intent) =>
    intent.kind === 'write' && intent.change?.kind === 'write' ? [[intent.path, intent.change.content] as const] : [],
  );
  const root = refused.worktree?.root;
  return {
    before: stepsOf(intents.slice(0, index), footprints, root),
    rest: stepsOf(intents.slice(index), footprints, root),
    written: new Map(texts),
  };
}
