import type { Config } from '../config/config.ts';
import type { Agent } from './agent.ts';
import { claudeCode } from './claude-code/index.ts';
import { codex } from './codex/index.ts';
import { copilot } from './copilot/index.ts';
import { dsh } from './dsh/index.ts';
import { gemini } from './gemini/index.ts';
import { logPlacesOf } from './log-places.ts';
import { opencode } from './opencode/index.ts';
import { pi } from './pi/index.ts';
import { qwen } from './qwen/index.ts';

export const AGENTS: Agent[] = [claudeCode, codex, dsh, pi, opencode, gemini, copilot, qwen];

export const AGENT_NAMES = AGENTS.map(({ name }) => name);

export const agentNamed = (name: string): Agent | undefined => AGENTS.find((agent) => agent.name === name);

/** The folders and database files in which logs appear. They may not exist yet. */
export const logFolders = (config: Config): string[] => AGENTS.flatMap((agent) => logPlacesOf(agent, config).roots);
