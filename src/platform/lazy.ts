import { createRequire } from 'node:module';

/** Loads a module at the moment that it is needed, which keeps it out of the gates' bundle and start-up. */
export const lazy = <Module>(name: string): Module => createRequire(import.meta.url)(name) as Module;

/** Computes a value when it is first asked for. */
export function once<T>(compute: () => T): () => T {
  let result: [T] | undefined;
  return () => (result ??= [compute()])[0];
}
