// A session without a model: a real process that runs real commands, and the log that its agent would write.
import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { SampleCall, SampleEvent, SampleFormat, SampleSession } from '../../agents/sample-format.ts';
import { appendLines, replaceFile } from '../../files/write.ts';
import { processRef } from '../../platform/processes.ts';

export interface Outcome {
  status: number | null;
  output: string;
}

interface Setting {
  home: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  startedAt?: Date;
}

/** Runs the commands that it is sent, and ends with the process that started it. */
const HOST = `
  process.title = process.argv[1];
  process.on('message', ({ text, env }) => {
    const options = { env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] };
    const { status, stdout } = require('node:child_process').spawnSync('sh', ['-c', 'exec 2>&1\\n' + text], options);
    process.send({ status, output: stdout });
  });
  process.send('ready');`;

export class Actor {
  readonly env: NodeJS.ProcessEnv;

  private constructor(
    readonly format: SampleFormat,
    readonly session: SampleSession,
    private readonly host: ChildProcess,
    { env, startedAt = new Date() }: Setting,
  ) {
    const ref = processRef(host.pid!) ?? { pid: host.pid! };
    this.env = { ...env, ...format.environment(session, ref) };
    const registration = format.registration?.(session, ref);
    if (registration) replaceFile(registration.path, JSON.stringify(registration.content));
    for (const row of format.header(session, startedAt.toISOString())) this.append(row);
  }

  static async start(format: SampleFormat, setting: Setting): Promise<Actor> {
    const { home, cwd, env } = setting;
    const stdio = ['ignore', 'ignore', 'ignore', 'ipc'] as const;
    // Detached, so that Ctrl-C cannot cut a command short and leave the clean-up racing with it.
    const host = spawn(process.execPath, ['-e', HOST, format.processTitle], {
      cwd,
      env,
      stdio: [...stdio],
      detached: true,
    });
    await once(host, 'message');
    return new Actor(format, { id: randomUUID(), home, cwd }, host, setting);
  }

  private append(row: object): void {
    appendLines(this.format.logPath(this.session), JSON.stringify(row));
  }

  log(event: SampleEvent, at = new Date()): void {
    this.append(this.format.row(this.session, event, at.toISOString()));
  }

  edit(file: string, from: string, to: string, id: string = randomUUID()): void {
    const path = resolve(this.session.cwd, file);
    const started = { id, call: { kind: 'edit', path, from, to } satisfies SampleCall };
    this.log({ kind: 'call', ...started });
    writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));
    this.log({ kind: 'result', ...started, output: 'Edited.', failed: false });
  }

  async run(text: string): Promise<Outcome> {
    const started = { id: randomUUID(), call: { kind: 'command', text } satisfies SampleCall };
    this.log({ kind: 'call', ...started });
    this.host.send({ text, env: this.env });
    const [outcome] = (await once(this.host, 'message')) as [Outcome];
    this.log({ kind: 'result', ...started, output: outcome.output, failed: outcome.status !== 0 });
    return outcome;
  }

  stop(): void {
    this.host.kill();
  }
}
