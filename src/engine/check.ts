// The engine's one entry: from a request to its verdict, with the snapshots, the journal and the alerts that go with it.
import { footprintsOf } from '../footprint/footprints.ts';
import { namedFiles } from '../footprint/named-files.ts';
import { beforeWaitingForStatus, limitStatusTo } from '../git/status-cache.ts';
import { filesWrittenBelow } from '../ownership/written-files.ts';
import { realPath } from '../platform/paths.ts';
import { inScope, withCachedLookups } from '../platform/scope.ts';
import { intentsOf } from '../shell/intents.ts';
import { wordSteps } from '../wording/explanation.ts';
import { wordConfigurationProblem } from '../wording/failure.ts';
import { openContext, withNotes } from './context.ts';
import { decide } from './decision.ts';
import { failOpen } from './fail-open.ts';
import { losesStagedVersion } from './keep.ts';
import { letThrough } from './let-through.ts';
import { refuse } from './refuse.ts';
import type { Answer, Request } from './request.ts';
import { Trace } from './trace.ts';

function answer(request: Request, trace: Trace): Answer {
  const { cwd, command, caller } = request;
  const intents = request.intents ?? (request.footprints ? [] : intentsOf(command, realPath(cwd)));
  const writtenBelow = (path = '/'): string[] => filesWrittenBelow(openContext(cwd, caller).sessions, path);
  beforeWaitingForStatus(() => openContext(cwd, caller));
  if (!request.footprints) limitStatusTo((worktree) => namedFiles(intents, worktree));
  const footprints = request.footprints ?? footprintsOf(intents, writtenBelow);
  trace.footprints(footprints);
  // A command that touches nobody's lines can still drop a version that only the index holds.
  const isHarmless = footprints.length === 0 && !losesStagedVersion(intents);
  if (isHarmless && !trace.isOn) return { refused: false };

  const context = openContext(cwd, caller);
  trace.sessions(context);
  if (context.problem && !request.dryRun) context.notes.push(wordConfigurationProblem(context.problem));
  const decision = decide(request, context, { footprints, intents }, trace);
  const result = decision.refusal ? refuse(decision, decision.refusal) : letThrough(decision);
  trace.done();
  return withNotes(context, result);
}

/** Never throws. On an error of its own it lets the command through and says so, unless it has found a refusal. */
export function check(request: Request): Answer {
  const isDebugging = !['', '0', undefined].includes(request.env.ELBOWROOM_DEBUG);
  const trace = new Trace(request.explain || isDebugging);
  const result = inScope(request, () => {
    try {
      return withCachedLookups(() => answer(request, trace));
    } catch (error) {
      return failOpen(error, request);
    }
  });
  if (request.explain) return { ...result, steps: trace.steps };
  return isDebugging
    ? { ...result, message: [result.message ?? [], wordSteps(trace.steps)].flat().join('\n') }
    : result;
}
