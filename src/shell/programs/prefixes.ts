// Programs that run git on the caller's behalf. Nobody can list them all, so what they run is a guess.
import { literal, UNKNOWN, type Field } from '../field.ts';
import { guessedGit } from './git.ts';
import { readOptions } from './options.ts';
import { unknownProgram, type Program, type Programs } from './program.ts';

/** These run their command on another machine or in a container, or only take `git` as a name. */
const NOT_RUNNING_GIT_HERE = `ssh mosh autossh sshpass docker docker-compose podman nerdctl kubectl oc lxc incus vagrant
  multipass limactl colima distrobox toolbox devcontainer chroot adb fly flyctl heroku gcloud aws az ansible tldr info
  whatis apropos apt apt-get dnf yum apk pacman brew port pip ag ack claude codex`;

/** `rtk git restore .` is taken to run git. */
export const prefixProgram: Program = (call) => {
  const at = call.args.findIndex(({ text }) => text === 'git');
  if (at >= 0 && at + 1 < call.args.length) guessedGit(call.args.slice(at + 1), call.scope);
  return unknownProgram(call);
};

/** Only the server knows a pull request's branch, so it is judged as a new one. */
const checkOut = (label: string): Field[] => [literal('checkout'), literal('-b'), { text: UNKNOWN, source: label }];

const gh: Program = (call) => {
  const { args, scope } = call;
  const options = readOptions(args, 'b R t F A branch repo subject body body-file author-email match-head-commit');
  const [first, ...rest] = options.operands.map(({ text }) => text);
  const [noun, verb, request] = first === 'co' ? ['pr', 'checkout', ...rest] : [first, ...rest];
  if (noun !== 'pr' || options.has('h help')) return unknownProgram(call);
  if (verb === 'checkout' && request) {
    const branch = options.values('b branch')[0]?.text ?? (/^#?\d+$|:/.test(request) ? undefined : request);
    if (branch) guessedGit([literal('fetch')], scope);
    guessedGit(branch ? [literal('checkout'), literal(branch)] : checkOut(`pr-${/\d+$/.exec(request) ?? ''}`), scope);
  }
  // gh leaves the branch only if it is the pull request's, which is certain only when none is named.
  const leavesBranch = options.has('d delete-branch') && !request && !options.has('auto R repo');
  if (verb === 'merge' && leavesBranch) guessedGit(checkOut('main'), scope);
  return unknownProgram(call);
};

export const PREFIXES: Programs = { [NOT_RUNNING_GIT_HERE]: unknownProgram, gh };
