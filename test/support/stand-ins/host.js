// Plays an agent's process: it bears the agent's name, and runs commands and hooks as its own children.
import { spawn } from 'node:child_process';

process.title = process.argv[2];
process.on('disconnect', () => process.exit());
process.on('message', ({ ticket, command, cwd, env, input }) => {
  const child = spawn('bash', ['-c', command], { cwd, env, stdio: [input ? 'pipe' : 'ignore', 'pipe', 'pipe'] });
  child.stdin?.on('error', () => {}).end(input);
  const result = { ticket, stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (result[name] += text));
  child.on('error', (error) => (result.stderr += error.message));
  child.on('close', (status) => process.send({ ...result, status }));
});
process.send({ ticket: 'ready' });
