import { sample as claudeCode } from './claude-code/sample.ts';
import { sample as pi } from './pi/sample.ts';
import type { SampleFormat } from './sample-format.ts';

/** Two agents whose logs the demo and the benchmark can write. */
export const SAMPLE_FORMATS: [SampleFormat, SampleFormat] = [claudeCode, pi];
