import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

const HOST = fileURLToPath(new URL('host.js', import.meta.url));

/** Starts a process with that title. It holds an `flock` on `lock`, if one is named. */
export async function startProcess(world, { title, cwd, env, lock }) {
  if (lock) mkdirSync(dirname(lock), { recursive: true });
  const [program, ...args] = [...(lock ? ['flock', '--no-fork', lock] : []), process.execPath, HOST, title];
  const child = spawn(program, args, { cwd, env, detached: true, stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
  const exited = once(child, 'exit');
  const answers = new EventEmitter();
  child.on('message', ({ ticket, ...result }) => answers.emit(ticket, result));
  let tickets = 0;

  async function kill({ withChildren = true } = {}) {
    if (child.exitCode === null && child.signalCode === null)
      process.kill(withChildren ? -child.pid : child.pid, 'SIGKILL');
    await exited;
  }

  /** If the process is killed meanwhile, the status is null. */
  async function run(request) {
    const ticket = String(++tickets);
    child.send({ ticket, ...request }, () => {});
    const [result] = await Promise.race([
      once(answers, ticket),
      exited.then(() => [{ status: null, stdout: '', stderr: '' }]),
    ]);
    return result;
  }

  world.cleanups.push(kill);
  await once(answers, 'ready');
  return { pid: child.pid, run, kill };
}
