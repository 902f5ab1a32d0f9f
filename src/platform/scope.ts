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

interface Caches {
  lookups: Map<string, unknown>;
  pinned: Map<string, unknown>;
}

interface Request {
  scope: Scope;
  caches?: Caches;
}

const MOST_LOOKUPS = 10_000;

const running = new AsyncLocalStorage<Request>();
let onlyRequest: Request | undefined;

const current = (): Request | undefined => running.getStore() ?? onlyRequest;
const emptyCaches = (): Caches => ({ lookups: new Map(), pinned: new Map() });

/** For a process that answers one request and ends. That spares it the millisecond that `running` takes to start. */
export function beginOnlyRequest(deadline: number): void {
  onlyRequest = { scope: { env: process.env, pid: process.pid, deadline }, caches: emptyCaches() };
}

export const currentScope = (): Scope => current()?.scope ?? { env: process.env, pid: process.pid, deadline: Infinity };

export const environment = (): Environment => currentScope().env;

/** Works for that caller. Only where it is the current one does `work` share the lookups that are cached. */
export function inScope<T>({ env, pid, deadline }: Scope, work: () => T): T {
  const outer = currentScope();
  const isCurrent = env === outer.env && pid === outer.pid && deadline === outer.deadline;
  return isCurrent ? work() : running.run({ scope: { env, pid, deadline } }, work);
}

/** Caches lookups for the length of `work`, unless an outer call does so already. */
export const withCachedLookups = <T>(work: () => T): T =>
  current()?.caches ? work() : running.run({ scope: currentScope(), caches: emptyCaches() }, work);

function answerFrom<T>(answers: Map<string, unknown> | undefined, question: string, ask: () => T): T {
  const known = answers?.get(question);
  if (known !== undefined || answers?.has(question)) return known as T;
  const answer = ask();
  answers?.set(question, answer);
  return answer;
}

/** Asks once while lookups are cached, and every time otherwise. For small answers that may be forgotten. */
export function cached<T>(question: string, ask: () => T): T {
  const lookups = current()?.caches?.lookups;
  // This keeps the memory bounded while a log of any length is read.
  if (lookups && lookups.size >= MOST_LOOKUPS) lookups.clear();
  return answerFrom(lookups, question, ask);
}

/** Like `cached`, for the few costly answers that must stay the same throughout a decision. */
export const pinned = <T>(question: string, ask: () => T): T => answerFrom(current()?.caches?.pinned, question, ask);
