/**
 * For a long read of logs. V8's optimiser would spend about as long on inlining as the work takes, and
 * on a machine with few cores it slows the work by more than it gives back.
 */
export function withoutInlining<T>(work: () => T): T {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--no-turbo-inlining');
  try {
    return work();
  } finally {
    // V8 takes cached code, Node's and ours, only under the flags that it was made with.
    setFlagsFromString('--turbo-inlining');
  }
}
