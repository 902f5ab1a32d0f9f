// What it takes to play an agent without running it, for the demo and the benchmark.
import type { ProcessRef } from '../model/session.ts';

export interface SampleSession {
  id: string;
  home: string;
  cwd: string;
}

export type SampleCall = { kind: 'edit'; path: string; from: string; to: string } | { kind: 'command'; text: string };

export type SampleEvent =
  | { kind: 'prompt'; text: string }
  | { kind: 'call'; id: string; call: SampleCall }
  | { kind: 'result'; id: string; call: SampleCall; output: string; failed: boolean };

export interface SampleFormat {
  agent: string;
  /** What the agent's process calls itself. */
  processTitle: string;
  logPath(session: SampleSession): string;
  header(session: SampleSession, timestamp: string): object[];
  row(session: SampleSession, event: SampleEvent, timestamp: string): object;
  /** What the agent sets for its shell commands. */
  environment(session: SampleSession, host: ProcessRef): Record<string, string>;
  /** Where the agent keeps a file that says that the session is live. */
  registration?(session: SampleSession, host: ProcessRef): { path: string; content: object };
}
