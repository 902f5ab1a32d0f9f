#!/usr/bin/env node
import { runBundle } from '../files/bundle.ts';

/** Agents run these in the middle of their work. Each has a cache of its own, of a few megabytes. */
const FREQUENT = ['diff', 'add', 'commit', 'discard'];

runBundle(
  'commands.cjs',
  FREQUENT.find((name) => name === process.argv[2]),
);
