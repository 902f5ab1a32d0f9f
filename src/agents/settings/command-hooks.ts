// The `hooks` object of the agents that run a command for each event.
import { join } from 'node:path';
import { isObject } from '../../model/json.ts';
import { shellWord } from '../../model/text.ts';
import { hooksDir } from '../../platform/places.ts';
import type { Entries } from './file.ts';
import { checkJson, insertAt, removeAt, replaceAt, valueAt } from './json.ts';

export interface CommandHooks {
  agent: string;
  path: string;
  events: string[];
  /** Seconds, if not given. */
  timeoutUnit?: 'milliseconds';
  /** What the file holds without any hook, if it may not be empty. */
  blank?: string;
}

export interface InstalledHook {
  event: string;
  group: number;
  index: number;
  /** Whether its group holds nothing else. */
  isAlone: boolean;
  command: string;
}

const TIMEOUT_SECONDS = 10;

export const COMMON_EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'SubagentStart',
  'SubagentStop',
  'SessionEnd',
];

/**
 * Holds no version and no path of Node or the package: an agent may tie its trust to this text.
 * Without `|| true`, the status 2 that sh gives for a missing script would refuse every tool call.
 */
export const hookCommand = (agent: string): string =>
  `/bin/sh ${shellWord(join(hooksDir(), 'agent-hook'))} ${agent} 2>/dev/null || true`;

/** The timeout is a backstop for a gate that hangs past its own deadline. The agents cap a session's end themselves. */
export const hookEntry = (
  event: string,
  command: string,
  unit?: 'milliseconds',
): { type: string; command: string; timeout?: number } => ({
  type: 'command',
  command,
  ...(event !== 'SessionEnd' && { timeout: TIMEOUT_SECONDS * (unit ? 1000 : 1) }),
});

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function installedHooks(text: string): InstalledHook[] {
  const hooks = valueAt(text, ['hooks']);
  return Object.entries(isObject(hooks) ? hooks : {}).flatMap(([event, groups]) =>
    listOf(groups).flatMap((entries, group) =>
      listOf(isObject(entries) && entries.hooks).flatMap((entry, index, all) => {
        const command = String(isObject(entry) && entry.command);
        const isOurs = command.includes('/elbowroom/hooks/agent-hook');
        return isOurs ? [{ event, group, index, isAlone: all.length === 1, command }] : [];
      }),
    ),
  );
}

function withoutOurs(text: string): string {
  checkJson(text);
  const hook = installedHooks(text).at(-1);
  if (!hook) return text;
  return withoutOurs(removeAt(text, ['hooks', hook.event, hook.group, ...(hook.isAlone ? [] : ['hooks', hook.index])]));
}

export function hookEntries(wanted: boolean, { agent, path, events, timeoutUnit, blank = '' }: CommandHooks): Entries {
  const command = hookCommand(agent);
  // Ours go last and stay where they are, since trust can also be tied to a hook's position.
  const addEvent = (text: string, event: string): string => {
    const old = installedHooks(text).find((hook) => hook.event === event);
    if (!old) return insertAt(text, ['hooks', event, -1], { hooks: [hookEntry(event, command, timeoutUnit)] });
    if (old.command === command) return text;
    return replaceAt(text, ['hooks', event, old.group, 'hooks', old.index, 'command'], command);
  };
  const add = (text: string): string => {
    checkJson(text);
    return events.reduce(addEvent, text.trim() ? text : blank);
  };
  const strip = (text: string): string => {
    const rest = withoutOurs(text);
    return rest === blank ? '' : rest;
  };
  return { path, what: `the hooks of ${agent}`, wanted, add, strip };
}
