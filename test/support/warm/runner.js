// Runs the program's real entry points again and again in one process, which saves starting Node and compiling them.
// Each run gets fresh module variables, and the identity, folder, variables and streams of the node.sh that asked.
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const packageDir = process.argv[2];
const PROGRAM_EVENTS = ['exit', 'beforeExit', 'uncaughtException', 'SIGINT', 'SIGTERM', 'SIGHUP'];
const { exit } = process;

/** A new file gets the lowest free descriptor, which is the one that was just closed. */
function redirect(descriptor, path) {
  closeSync(descriptor);
  openSync(path, descriptor === 0 ? 'r' : 'w');
}

function takeIdentityOf(pid) {
  const files = join(packageDir, '../requests', String(pid));
  const [umask, program, ppid, cwd, ...args] = readFileSync(`${files}.call`, 'utf8').split('\0');
  const variables = readFileSync(`${files}.env`, 'utf8').split('\0').filter(Boolean);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, Object.fromEntries(variables.map((entry) => entry.split(/=(.*)/s, 2))));
  // The launcher's pipe is open in node.sh, and not here.
  delete process.env.ELBOWROOM_STATUS_PIPE;
  for (const descriptor of [0, 1, 2]) redirect(descriptor, `${files}.${descriptor}`);
  process.umask(parseInt(umask, 8));
  process.chdir(cwd);

  const startedAt = performance.now();
  const uptime = () => (performance.now() - startedAt) / 1000;
  const execPath = join(packageDir, 'bin/node');
  for (const [name, value] of Object.entries({ pid, ppid: Number(ppid), execPath, argv: [execPath, ...args], uptime }))
    Object.defineProperty(process, name, { value, configurable: true, writable: true });
  return program;
}

function finish(status = process.exitCode ?? 0) {
  process.exit = () => {};
  process.emit('exit', status);
  for (const event of PROGRAM_EVENTS) process.removeAllListeners(event);
  process.stdout.removeAllListeners('error');
  process.exitCode = undefined;
  Error.stackTraceLimit = 10;
  process.chdir('/');
  process.channel.ref();
  process.send(status);
}

process.on('disconnect', () => exit());
process.on('message', async (pid) => {
  const { default: run } = await import(join(packageDir, 'warm', `${takeIdentityOf(pid)}.js`));
  // As in a process of its own, the program has ended once it exits or has nothing left to wait for.
  process.exit = finish;
  process.once('beforeExit', () => finish());
  process.channel.unref();
  await run();
});
