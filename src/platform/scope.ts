// Whom the running code works for. One process can answer many callers, so a caller's variables, process, deadline
// and cached lookups travel with its request. Outside any request they are those of this process.
import { AsyncLocalStorage } from 'node:async_hooks';

export type Environment = Record<string, string | undefined>;

export interface Scope {
  env: Environment;
  /** The process whose ancestors tell who is calling. */
  pid: number;
  /** When to give up, in epoch milliseconds. */
  deadline: number;
}

const MOST_CACHED = 10_000;

const scopes = new AsyncLocalStorage<Scope & { lookups: Map<string, unknown> }>();

export const currentScope = (): Scope =>
  scopes.getStore() ?? { env: process.env, pid: process.pid, deadline: Infinity };

export const environment = (): Environment => currentScope().env;

/** Runs one request. It shares no cached lookup with any other. */
export const inScope = <T>({ env, pid, deadline }: Scope, work: () => T): T =>
  scopes.run({ env, pid, deadline, lookups: new Map() }, work);

/** Caches lookups for the length of `work`, unless a request does so already. */
export const withCachedLookups = <T>(work: () => T): T => (scopes.getStore() ? work() : inScope(currentScope(), work));

/** Asks once within a request, and every time outside one. */
export function cached<T>(question: string, ask: () => T): T {
  const lookups = scopes.getStore()?.lookups;
  if (!lookups) return ask();
  const known = lookups.get(question);
  if (known !== undefined || lookups.has(question)) return known as T;
  // This keeps the memory bounded while a log of any length is read.
  if (lookups.size >= MOST_CACHED) lookups.clear();
  const answer = ask();
  lookups.set(question, answer);
  return answer;
}
