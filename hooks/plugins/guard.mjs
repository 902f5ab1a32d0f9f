// What the plugins share. It speaks to the gate in the JSON of command hooks, and only when there is a reason to.
// A session is `{id, cwd, parent?, log?}`, and a call `{id, tool, input, isNested?, extra?}`.
import { effectsOf } from './filter.mjs';
import { askGate, informGate } from './gate.mjs';
import { hasMail, mayNeedRepair, putShimOnPath, reachesIn, stateDirOf, watcherOf } from './places.mjs';

const EDITING = /^(write|edit|multiedit|patch|apply_patch|str_replace_editor)$/;
const READS_KEPT = 50;

const effectsOfCall = async ({ tool, input }) =>
  tool === 'bash' && typeof input?.command === 'string' ? effectsOf(input.command) : { writes: EDITING.test(tool) };
const describe = ({ id, tool, input, extra }) => ({ tool_use_id: id, tool_name: tool, tool_input: input, ...extra });

/** An exception in a plugin would fail the agent's tool call, so it becomes "nothing to say". */
export const harmless =
  (handler) =>
  async (...args) => {
    try {
      return await handler(...args);
    } catch {
      return undefined;
    }
  };

/** `commandEnv` is the environment that the agent's commands inherit, if a plugin can change it for good. */
export function createGuard(agent, commandEnv = {}) {
  const memories = new Map();

  function memoryOf({ id }) {
    if (!memories.has(id)) memories.set(id, { isRecorded: false, notes: [], reads: [], open: new Map() });
    return memories.get(id);
  }

  const payloadOf = ({ id, cwd, parent, log }, event, rest) => ({
    session_id: id,
    parent_session_id: parent,
    transcript_path: log,
    cwd,
    hook_event_name: event,
    ...rest,
  });

  /** Keeps what the gate has to say until it can be delivered, and returns its refusal. */
  async function ask(session, event, rest, needsStatus) {
    const memory = memoryOf(session);
    memory.isRecorded ||= Boolean(stateDirOf(session.cwd));
    const { refusal, text } = await askGate(agent, payloadOf(session, event, rest), needsStatus);
    if (text) memory.notes.push(text);
    return refusal;
  }

  const takeNotes = (session) => memoryOf(session).notes.splice(0).join('\n\n') || undefined;
  const needsGate = (session, state) =>
    (state && (!memoryOf(session).isRecorded || mayNeedRepair(state))) || hasMail(session.id, state);

  async function start(session, source) {
    if (stateDirOf(session.cwd)) await ask(session, 'SessionStart', { source });
  }

  async function end(session) {
    const { isRecorded } = memoryOf(session);
    if (isRecorded) await ask(session, 'SessionEnd');
    memories.delete(session.id);
  }

  /** Resolves to what the model should be told along with a prompt. */
  async function prompt(session) {
    if (needsGate(session, stateDirOf(session.cwd))) await ask(session, 'UserPromptSubmit');
    return takeNotes(session);
  }

  /** Resolves to the reason for refusing the call, if there is one. */
  async function before(session, call) {
    const memory = memoryOf(session);
    const state = stateDirOf(session.cwd);
    putShimOnPath(commandEnv);
    const isInReach = state || memory.isRecorded || reachesIn(call.input, session.cwd);
    const effects = isInReach ? await effectsOfCall(call) : {};
    const isJudged = effects.writes || effects.git;
    if (isJudged || (state && !memory.isRecorded)) {
      const refusal = await ask(
        session,
        'PreToolUse',
        { ...describe(call), earlier_calls: memory.reads.splice(0) },
        effects.git,
      );
      if (refusal) return [refusal, takeNotes(session)].filter(Boolean).join('\n\n');
    }
    memory.open.set(call.id, { effects, at: Date.now() });
    return undefined;
  }

  /** Resolves to what the model should be told along with the result. */
  async function after(session, call, hasFailed) {
    const memory = memoryOf(session);
    const opened = memory.open.get(call.id);
    memory.open.delete(call.id);
    const state = stateDirOf(session.cwd);
    const event = hasFailed ? 'PostToolUseFailure' : 'PostToolUse';
    const described = { ...describe(call), started_at: opened?.at, ended_at: Date.now() };
    const { writes, git, runs } = opened?.effects ?? {};
    const isJudged = writes || git;
    const payload = isJudged ? describe(call) : described;
    const watcher = state && watcherOf(state);
    // A watcher learns of a nested call only when the script around it ends.
    const isWatched = watcher === 'running' && !call.isNested;

    if (writes || (git && !isWatched) || needsGate(session, state)) await ask(session, event, payload);
    else if (state && (isJudged || (runs && !isWatched) || watcher === 'dead')) {
      informGate(agent, payloadOf(session, event, payload));
    }
    // The log shows a call late, and the next one may depend on what this one read.
    if (opened && !isJudged && !hasFailed && !runs && /^(read|bash)$/.test(call.tool)) {
      memory.reads = [...memory.reads, described].slice(-READS_KEPT);
    }
    // A nested call's result goes to a script, which need not show it to the model.
    return call.isNested ? undefined : takeNotes(session);
  }

  return { start, end, prompt, before, after };
}
