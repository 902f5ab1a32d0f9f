import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';

const HOST = readFileSync(new URL('host.pl', import.meta.url));

/** Starts a process with that title. It holds an `flock` on the file or files in `lock`. */
export async function startProcess(world, { title, args, cwd, env, lock = [] }) {
  const locks = [lock].flat();
  for (const path of locks) mkdirSync(dirname(path), { recursive: true });
  const options = { argv0: title, cwd, env: { ...env, STAND_IN_LOCKS: locks.join('\n') }, detached: true };
  const child = spawn('perl', args ? ['-', ...args] : [], { ...options, stdio: ['pipe', 'pipe', 'inherit'] });
  // With the script on standard input, the title is the whole command line.
  child.stdin.on('error', () => {}).write(HOST);
  const requests = mkdtempSync(join(world.dir, '.requests-'));
  const exited = once(child, 'exit');
  const answers = new EventEmitter();
  createInterface(child.stdout).on('line', (line) => answers.emit(...line.split(/ (?=\d+$)/)));
  let tickets = 0;

  async function kill({ withChildren = true } = {}) {
    if (child.exitCode === null && child.signalCode === null)
      process.kill(withChildren ? -child.pid : child.pid, 'SIGKILL');
    await exited;
  }

  /** If the process is killed meanwhile, the status is null. */
  async function run({ command, cwd, env, input }) {
    const ticket = join(requests, String(++tickets));
    const variables = Object.entries(env).filter(([, value]) => value !== undefined);
    writeFileSync(ticket, [cwd, command, ...variables.flat()].join('\0'));
    if (input) writeFileSync(`${ticket}.input`, input);
    child.stdin.write(`${ticket}\n`);
    const [waitStatus] = await Promise.race([once(answers, ticket), exited.then(() => [])]);
    if (waitStatus === undefined) return { status: null, stdout: '', stderr: '' };
    const [stdout, stderr] = ['stdout', 'stderr'].map((name) => readFileSync(`${ticket}.${name}`, 'utf8'));
    return { status: waitStatus & 0xff ? null : waitStatus >> 8, stdout, stderr };
  }

  world.cleanups.push(kill);
  await once(answers, 'ready');
  return { pid: child.pid, run, kill };
}
