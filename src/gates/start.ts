import { runBundle } from '../files/bundle.ts';

runBundle('gates.cjs', process.argv[2]);
