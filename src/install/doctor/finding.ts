import type { Finding as AgentFinding } from '../../agents/hooks.ts';

export interface Finding extends AgentFinding {
  /** The gate, agent or other part that was checked. */
  part: string;
}
