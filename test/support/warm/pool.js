// Gives each call of node.sh a runner of its own. Calls nest, as when `elbowroom commit` runs git's hooks.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';

/** Every run leaves a little behind, and a large process is slow to start git. */
const MOST_RUNS = 300;
const REQUEST_FILES = ['call', 'env', '0', '1', '2'];

export async function startPool(packageDir, execArgv) {
  const requests = join(packageDir, '../requests');
  mkdirSync(requests);
  const idle = [];

  function startRunner() {
    const options = { cwd: '/', env: {}, execArgv, detached: true, stdio: ['ignore', 'ignore', 'ignore', 'ipc'] };
    return { child: fork(new URL('runner.js', import.meta.url), [packageDir], options), runs: 0 };
  }

  function serve(socket, pid) {
    const runner = idle.findLast(({ child }) => child.connected) ?? startRunner();
    if (idle.includes(runner)) idle.splice(idle.indexOf(runner), 1);
    const { child } = runner;
    // A test that kills the program kills node.sh, and the runner must stop at the same point.
    const kill = () => child.kill('SIGKILL');
    const reply = (status, signal) => socket.write(`${status ?? signal}\n`);
    socket.once('close', kill);
    socket.once('close', () =>
      REQUEST_FILES.forEach((name) => rmSync(join(requests, `${pid}.${name}`), { force: true })),
    );
    child.once('exit', reply);
    child.once('message', (status) => {
      socket.off('close', kill);
      child.off('exit', reply);
      reply(status);
      if (++runner.runs < MOST_RUNS) idle.push(runner);
      else kill();
    });
    // If the runner has just died, its exit is the answer.
    child.send(pid, () => {});
  }

  const server = createServer((socket) =>
    socket.on('error', () => {}).once('data', (line) => serve(socket, parseInt(line))),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: server.address().port,
    stop() {
      server.close();
      for (const { child } of idle) child.kill('SIGKILL');
    },
  };
}
