// Lets the source that a test has imported take this machine for another system, until the test ends.
import { onTestFinished } from 'vitest';

export function pretendToBe(platform) {
  const real = Object.getOwnPropertyDescriptor(process, 'platform');
  Object.defineProperty(process, 'platform', { value: platform });
  onTestFinished(() => void Object.defineProperty(process, 'platform', real));
}
