// What the tests of the own-work commands share.

export { isInstalled } from '../install/checks.js';

/** The marks that a command's output holds, in order, such as `ANNS BOBS`. */
export const marksIn = async (world, command) =>
  ((await world.must(command)).match(/\b(ANNS|BOBS|MORE|LATE|AFAR)\b/g) ?? []).join(' ');

/** Everything that a refusal or a dry run must leave as it was. */
export const stateOf = (world) =>
  world.must(`git for-each-ref refs/heads; git rev-parse HEAD; git worktree list; git ls-files -s; git diff --binary
    git ls-files -oz --exclude-standard | xargs -0 cksum /dev/null`);

/** Makes a hook wait, the first time that it runs with the condition true, until `release` is called. */
export function holdIn(world, hook, condition = 'true') {
  const wait = `until [ -e "${world.dir}/go" ] || [ ! -d "${world.dir}" ]; do sleep 0.05; done`;
  const script = `#!/bin/sh\nif ${condition} && mv "${world.dir}/armed" "${world.dir}/held" 2>/dev/null; then ${wait}; fi\nexit 0\n`;
  world.put(`.git/hooks/${hook}`, script, 0o755);
  return {
    arm: () => world.put('../armed', 'yes'),
    isHeld: () => world.text('../held') !== '',
    release: () => world.put('../go', ''),
  };
}
