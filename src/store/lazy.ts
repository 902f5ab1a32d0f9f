import { createRequire } from 'node:module';

/** Loads a module at the moment that it is needed, which keeps it out of the gates' bundle and start-up. */
export const lazy = <Module>(name: string): Module => createRequire(import.meta.url)(name) as Module;
