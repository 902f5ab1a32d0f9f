// Answers the one request in its argument, and ends.
import { check } from '../../src/engine/check.ts';

console.log(JSON.stringify(check(JSON.parse(process.argv[2]))));
